#include "features.hpp"

#include <cmath>
#include <set>

#include "base/fields.hpp"
#include "rank/features.hpp"
#include "rank/groups.hpp"
#include "rank/relations.hpp"
#include "rank/tally.hpp"
#include "report/shard/shard_file.hpp"

namespace mbfl {
namespace {

/// A line of a statement counts for that statement, too.
std::set<std::size_t> faulty_locations(const Value& one, const Codebase& code) {
  std::set<std::size_t> faulty;
  for (const Value& place : list_at(one, "fault")) {
    const auto line = static_cast<int>(count_at(place, "line"));
    for (const SourceFile* file : code.ranked_files()) {
      const Node* statement = file->name() == text_at(place, "file") ? file->statement_at(line) : nullptr;
      if (statement != nullptr) faulty.insert(code.location_of(*statement));
    }
    for (std::size_t i = 0; i < code.locations().size(); ++i) {
      if (code.locations()[i].line == line && code.locations()[i].file->name() == text_at(place, "file"))
        faulty.insert(i);
    }
  }
  return faulty;
}

Value table_json(const Evidence& evidence, const std::set<std::size_t>& faulty) {
  // Fewer digits are read much faster.
  constexpr double precision = 1e4;
  const FeatureTable table(evidence);
  Value columns = Value::object();
  for (const auto& [name, values] : table.features)
    columns.set(std::string(name),
                array_of(values, [](double value) { return value_of(std::round(value * precision) / precision); }));
  const auto line_json = [&](const FeatureTable::Row& row) {
    const Location& location = table.code.locations()[row.location];
    return Value::object({{"place", value_of(location.file->name() + ":" + std::to_string(location.line))},
                          {"isFaulty", value_of(faulty.contains(row.location))}});
  };
  return Value::object(
      {{"tests", value_of(evidence.suite.failing)}, {"lines", array_of(table.rows, line_json)}, {"columns", columns}});
}

}  // namespace

Value features_of(const Value& one) {
  const std::string path = text_at(one, "evidence");
  const ShardFile file(read_file(path, SIZE_MAX), path);
  const std::unique_ptr<Codebase> code = file.code();
  const std::set<std::size_t> faulty = faulty_locations(one, *code);
  Evidence evidence = file.evidence(*code);
  relate_lines(*code, evidence);
  settle(*code, evidence);
  if (file.failures().empty()) return Value::array({table_json(evidence, faulty)});
  return array_of(group_failures(evidence), [&](const TestGroup& group) {
    return table_json(evidence_of_group(*code, evidence, group, technique_named("combined")), faulty);
  });
}

}  // namespace mbfl
