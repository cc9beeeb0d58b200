#include "value/json.hpp"

#include <array>

#include "report/formats.hpp"

namespace mbfl {
namespace {

/// Fields may be added under the same number. It changes only if one goes or changes its meaning.
constexpr int schema_version = 1;

Value number(auto value) { return Value::from_number(static_cast<double>(value)); }
Value text(std::string_view value) { return Value::string(std::string(value)); }

template <typename Item, typename Convert>
Value array_of(const std::vector<Item>& items, const Convert& convert) {
  Value array = Value::array();
  for (const Item& item : items) array.items.push_back(convert(item));
  return array;
}

std::string document(Value fields) {
  fields.keys.insert(fields.keys.begin(), "schema");
  fields.items.insert(fields.items.begin(), number(schema_version));
  return to_json(fields, 2) + "\n";
}

Value name_of(Confidence confidence) {
  return text(std::array{"repair", "partial", "statistics"}.at(static_cast<int>(confidence)));
}
Value name_of(Completion completion) {
  return text(std::array{"complete", "time-limit", "cancelled"}.at(static_cast<int>(completion)));
}
Value rank_of(const Grade& grade) { return grade.rank ? number(*grade.rank) : Value::null(); }

Value comparison_json(const Comparison& comparison) {
  return Value::object({{"input", parse_json(comparison.input.json(), comparison.input.name())},
                        {"program", text(comparison.program)},
                        {"oracle", text(comparison.oracle)},
                        {"agree", Value::boolean(comparison.agree())}});
}

Value fix_json(const Fix& fix) {
  return Value::object({{"before", text(fix.before)},
                        {"after", text(fix.after)},
                        {"description", text(fix.description)},
                        {"patch", text(fix.patch)}});
}

Value suspect_json(const Suspect& suspect) {
  Value json =
      Value::object({{"file", text(suspect.file)},
                     {"line", number(suspect.line)},
                     {"at", Value::object({{"line", number(suspect.exact_line)}, {"column", number(suspect.column)}})},
                     {"score", number(suspect.score)},
                     {"source", text(suspect.source)},
                     {"reason", text(suspect.reason)}});
  if (suspect.fix) json.set("fix", fix_json(*suspect.fix));
  return json;
}

Value stats_json(const Stats& stats) {
  Value phases = Value::object();
  for (const auto& [name, seconds] : stats.phases) phases.set(name, number(seconds));
  return Value::object({{"mutants", number(stats.mutants)},
                        {"invalidMutants", number(stats.invalid_mutants)},
                        {"tests", number(stats.tests)},
                        {"failingTests", number(stats.failing_tests)},
                        {"pairs", number(stats.pairs)},
                        {"runs", number(stats.runs)},
                        {"timeouts", number(stats.timeouts)},
                        {"seconds", number(stats.seconds)},
                        {"phases", phases}});
}

Value score_json(const CaseScore& score) {
  Value json = Value::object({{"name", text(score.name)},
                              {"rank", rank_of(score.grade)},
                              {"points", number(score.grade.points)},
                              {"seconds", number(score.seconds)},
                              {"confidence", name_of(score.confidence)}});
  if (!score.error.empty()) json.set("error", text(score.error));
  return json;
}

Value location_json(const LocationInfo& location) {
  const auto mutant_json = [](const MutantInfo& mutant) {
    return Value::object(
        {{"id", text(mutant.id)}, {"operator", text(mutant.operator_id)}, {"description", text(mutant.description)}});
  };
  return Value::object({{"file", text(location.file)},
                        {"line", number(location.line)},
                        {"source", text(location.source)},
                        {"mutants", array_of(location.mutants, mutant_json)}});
}

}  // namespace

std::string json_report(const Result& result, const ReportOptions& options) {
  Value json = Value::object({{"technique", text(name_of(result.technique))},
                              {"confidence", name_of(result.confidence)},
                              {"completion", name_of(result.completion)},
                              {"engine", text(result.engine == EngineKind::node ? "node" : "duktape")},
                              {"notes", array_of(result.notes, text)},
                              {"reported", comparison_json(result.reported)},
                              {"reduced", comparison_json(result.reduced)},
                              {"ranking", array_of(result.ranking, suspect_json)},
                              {"stats", stats_json(result.stats)}});
  if (const auto& grade = options.grade) {
    json.set("fault", Value::object({{"lines", array_of(grade->fault, number<int>)},
                                     {"rank", rank_of(*grade)},
                                     {"points", number(grade->points)}}));
  }
  return document(std::move(json));
}

std::string json_report(const Comparison& comparison, const ReportOptions& /*options*/) {
  Value json = comparison_json(comparison);
  json.set("notes", array_of(comparison.notes, text));
  return document(std::move(json));
}

std::string json_report(const std::vector<CaseScore>& scores, const ReportOptions& /*options*/) {
  return document(Value::object({{"cases", array_of(scores, score_json)}, {"total", number(total_points(scores))}}));
}

std::string json_report(const std::vector<LocationInfo>& locations, const ReportOptions& /*options*/) {
  return document(Value::object({{"locations", array_of(locations, location_json)}}));
}

std::string json_report(const Fix& change, const ReportOptions& /*options*/) { return document(fix_json(change)); }

}  // namespace mbfl
