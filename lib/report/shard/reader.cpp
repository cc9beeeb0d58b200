#include <fmt/format.h>

#include "base/fields.hpp"
#include "base/json.hpp"
#include "mbfl/error.hpp"
#include "mutate/operators.hpp"
#include "rank/tally.hpp"
#include "report/json.hpp"
#include "report/shard/failure_json.hpp"
#include "report/shard/shard_file.hpp"
#include "testbench/job.hpp"

namespace mbfl {
namespace {

/// The value whose name stands at `key`, or the first for a name that is none of `names`.
template <typename Enum, typename Names>
Enum named_at(const Value& object, std::string_view key, const Names& names) {
  return static_cast<Enum>((std::ranges::find(names, text_at(object, key)) - names.begin()) % std::ssize(names));
}

Comparison comparison_in(const Value* json, const std::string& name) {
  const Value* input = json != nullptr ? json->find("input") : nullptr;
  if (input == nullptr) return {};
  return {Input::parse(to_json(*input), name), text_at(*json, "program"), text_at(*json, "oracle")};
}

Stats stats_in(const Value& json) {
  Stats stats{count_at(json, "mutants"),      count_at(json, "invalidMutants"), count_at(json, "tests"),
              count_at(json, "failingTests"), count_at(json, "pairs"),          count_at(json, "runs"),
              count_at(json, "timeouts"),     number_at(json, "seconds"),       {}};
  if (const Value* phases = json.find("phases")) {
    for (const std::string& name : phases->keys) stats.phases.push_back({name, number_at(*phases, name)});
  }
  return stats;
}

int integer_at(const Value& object, std::string_view key) {
  return static_cast<int>(std::min(count_at(object, key), 1U << 29));
}

std::optional<std::string> optional_text_at(const Value& object, std::string_view key) {
  return object.find(key) != nullptr ? std::optional(text_at(object, key)) : std::nullopt;
}

double share_at(const Value& object, std::string_view key) { return std::clamp(number_at(object, key), 0.0, 100.0); }

}  // namespace

ShardFile::ShardFile(std::string_view text, std::string name) : name_(std::move(name)), json_(parse_json(text, name_)) {
  if (text_at(json_, "format") != shard_format) throw Error(name_, "not a shard file; --shard K/N writes one");
  require(count_at(json_, "version") > 0, "version");
  if (count_at(json_, "version") != shard_version) {
    throw Error(name_, fmt::format("a shard file of version {}, and this mbfl reads version {}",
                                   count_at(json_, "version"), shard_version));
  }
  require(shard().number >= 1 && shard().number <= shard().count && shard().count <= max_shards, "shard");
}

void ShardFile::require(bool is_sound, std::string_view part) const {
  if (!is_sound) throw Error(name_, fmt::format("the shard file is damaged, in `{}`", part));
}

const Value& ShardFile::field(std::string_view key) const {
  require(json_.find(key) != nullptr, key);
  return *json_.find(key);
}

Shard ShardFile::shard() const { return {count_at(json_, "shard"), count_at(json_, "shards")}; }

std::string ShardFile::difference_from(const ShardFile& other) const {
  if (field("sources") != other.field("sources")) return "sources";
  if (field("testFiles") != other.field("testFiles")) return "test files";
  if (shard().count != other.shard().count) return "number of shards";
  const Result own = frame();
  const Result others = other.frame();
  if (own.technique != others.technique) return "technique";
  if (own.runner != others.runner) return "test runner";
  if (own.reported.input.json() != others.reported.input.json()) return "input";
  if (own.reported.oracle != others.reported.oracle) return "oracle";
  return {};
}

std::unique_ptr<Codebase> ShardFile::code() const {
  std::vector<Module> modules;
  Numberer numberer;
  for (const Value& source : field("sources").items) {
    const std::string name = text_at(source, "name");
    require(!name.empty(), "sources");
    Syntax syntax = syntax_of(name);
    syntax.continues_after_postfix = !flag_at(source, "postfixEndsStatement");
    DecodedText content{text_at(source, "text"), named_at<Encoding>(source, "encoding", encoding_names)};
    try {
      modules.push_back({std::make_shared<SourceFile>(name, std::move(content), syntax, numberer.next(true)),
                         name,
                         ModuleFormat::commonjs,
                         {}});
    } catch (const Error&) {
      require(false, "sources");
    }
    numberer.pass(*modules.back().file);
  }
  require(numberer.next(true).statement > 0, "sources");
  return std::make_unique<Codebase>(std::move(modules), "");
}

Result ShardFile::frame() const {
  const Value& json = field("result");
  const std::string technique = text_at(json, "technique");
  require(std::ranges::count(technique_names(), technique) > 0 && json.find("stats") != nullptr, "result");
  Result frame;
  frame.technique = technique;
  frame.reported = comparison_in(json.find("reported"), name_);
  frame.reduced = comparison_in(json.find("reduced"), name_);
  frame.completion = named_at<Completion>(json, "completion", completion_names);
  frame.stats = stats_in(*json.find("stats"));
  frame.engine = text_at(json, "engine") == "node" ? EngineKind::node : EngineKind::duktape;
  frame.notes = texts_at(json, "notes");
  frame.runner = text_at(json, "runner");
  frame.flaky_tests = texts_at(json, "flakyTests");
  for (const Value& item : list_at(json, "unranked"))
    frame.unranked.push_back({text_at(item, "file"), text_at(item, "reason")});
  return frame;
}

std::vector<FailingTest> ShardFile::failures() const {
  std::vector<FailingTest> failures;
  for (const Value& json : field("failures").items) {
    const auto line_in = [](const Value& place) { return static_cast<int>(count_at(place, "line")); };
    std::vector<PathStep> stack;
    for (const Value& frame : list_at(json, "stack"))
      stack.push_back({text_at(frame, "file"), line_in(frame), text_at(frame, "source")});
    failures.push_back({text_at(json, "name"), text_at(json, "file"), text_at(json, "message"), text_at(json, "actual"),
                        text_at(json, "expected"), line_in(json), text_at(json, "source"), std::move(stack),
                        text_at(json, "counterexample")});
  }
  return failures;
}

std::vector<TestRecord> ShardFile::tests(const Codebase& code) const {
  std::vector<TestRecord> tests;
  for (const Value& json : field("tests").items) {
    TestRecord& test = tests.emplace_back(TestRecord{text_at(json, "name"), flag_at(json, "fails"), {}});
    for (const char mark : text_at(json, "reaches")) test.hits.push_back(mark == '2' ? 2 : mark == '1' ? 1 : 0);
    test.thrown_at = number_at(json, "thrownAt") < 0 ? -1 : integer_at(json, "thrownAt");
    test.regression =
        json.find("regression") == nullptr || number_at(json, "regression") < 0 ? -1 : integer_at(json, "regression");
    if (const Value* field = json.find("failure")) {
      std::optional<Failure> failure = failure_in(*field, code.statements().size());
      require(failure.has_value(), "tests");
      test.failure = std::move(failure).value_or(Failure());
    }
    require(test.regression < std::ssize(list_at(json_, "regressions")), "tests");
    require(test.hits.size() == code.statements().size() && test.thrown_at < std::ssize(test.hits), "tests");
  }
  require(!tests.empty() && tests.front().fails && std::ranges::is_partitioned(tests, &TestRecord::fails), "tests");
  require(std::ssize(field("failures").items) ==
              (frame().runner.empty() ? 0 : std::ranges::count_if(tests, &TestRecord::fails)),
          "failures");
  return tests;
}

std::vector<Regression> ShardFile::regressions() const {
  const std::vector<Value>& lines = field("lines").items;
  const auto locations_at = [&](const Value& json, std::string_view key) {
    const std::vector<std::size_t> locations = counts_at(json, key);
    require(locations.empty() || std::ranges::max(locations) < lines.size(), "regressions");
    return std::set(locations.begin(), locations.end());
  };
  std::vector<Regression> all;
  for (const Value& json : list_at(json_, "regressions")) {
    Regression& regression = all.emplace_back(Regression{text_at(json, "since"), locations_at(json, "changed")});
    for (const Value& file : list_at(json, "undo"))
      regression.undo.push_back({text_at(file, "name"), optional_text_at(file, "present"),
                                 optional_text_at(file, "past"), flag_at(file, "isText")});
    if (!regression.has_guilty_change()) continue;
    for (const Value& each : list_at(json, "guilty"))
      regression.guilty[count_at(each, "line")] = share_at(each, "share");
    require(regression.guilty.empty() || regression.guilty.rbegin()->first < lines.size(), "regressions");
    regression.exposed = locations_at(json, "exposed");
    regression.undo_cost = share_at(json, "cost");
    regression.broken = integer_at(json, "broken");
    regression.is_fix = flag_at(json, "isFix");
    regression.commit = text_at(json, "commit");
    regression.subject = text_at(json, "subject");
  }
  // Older files only mark the lines that have changed.
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!flag_at(lines[i], "recent")) continue;
    if (all.empty()) all.push_back({"the oracle's revision"});
    all.front().changed.insert(i);
  }
  return all;
}

Mutant ShardFile::mutant_in(const Value& json, const Codebase& code) const {
  const auto operator_id = operator_named(text_at(json, "operator"));
  require(operator_id.has_value(), "operator");
  require(count_at(json, "statement") < code.statements().size(), "statement");
  Mutant mutant{code.statements()[count_at(json, "statement")],
                *operator_id,
                std::clamp(number_at(json, "cost"), -100.0, 100.0),
                {},
                text_at(json, "phrase"),
                flag_at(json, "breaksTypes")};
  for (const Value& item : list_at(json, "edits")) {
    const Edit edit{count_at(item, "begin"), count_at(item, "end"), text_at(item, "text")};
    const std::uint32_t earliest = mutant.edits.empty() ? 0 : mutant.edits.back().end;
    require(earliest <= edit.begin && edit.begin <= edit.end && edit.end <= mutant.file().text().size(), "edits");
    mutant.edits.push_back(edit);
  }
  require(!mutant.edits.empty(), "edits");
  return mutant;
}

Evidence ShardFile::evidence(const Codebase& code) const {
  Evidence evidence;
  tally_spectrum(code, tests(code), technique_named(frame().technique), evidence);
  require(field("lines").items.size() == evidence.lines.size(), "lines");
  evidence.regressions = regressions();
  evidence.lacks_tests = flag_at(json_, "lacksTests");
  evidence.knows_no_result = flag_at(json_, "knowsNoResult");
  for (std::size_t i = 0; i < evidence.lines.size(); ++i) {
    const Value& json = field("lines").items[i];
    LineEvidence& line = evidence.lines[i];
    for (const Value& item : list_at(json, "findings")) {
      line.fixes.push_back({mutant_in(item, code),
                            {integer_at(item, "failing"), integer_at(item, "passing")},
                            integer_at(item, "fixed"),
                            integer_at(item, "broken"),
                            flag_at(item, "checked"),
                            flag_at(item, "missesReported")});
      require(code.location_of(*line.fixes.back().mutant.statement) == i, "findings");
    }
    line.streak = integer_at(json, "streak");
    line.fixable = share_at(json, "fixable");
    line.switchable = share_at(json, "switchable");
    line.at_symptom = share_at(json, "atSymptom");
  }
  for (const Value& json : field("rows").items) {
    KillRow& row = evidence.rows.emplace_back(KillRow{mutant_in(json, code), {}, flag_at(json, "classic")});
    row.agreement = named_at<Agreement>(json, "agreement", agreement_names);
    const std::string letters = text_at(json, "kills");
    require(letters.size() == evidence.tests.size() && letters.find_first_not_of(kill_letters) == std::string::npos,
            "kills");
    for (const char letter : letters) row.kills.push_back(static_cast<Kill>(kill_letters.find(letter)));
  }
  return evidence;
}

}  // namespace mbfl
