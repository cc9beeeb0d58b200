// Which tests reach a line and its function.
#include <cmath>

#include "rank/features.hpp"
#include "rank/formulas.hpp"

namespace mbfl {
namespace {

using Row = FeatureTable::Row;

bool is_any_name(const Node& node) { return node.is(Kind::identifier, Kind::shorthand_property, Kind::property_name); }

/// Every test counts as reaching load-time code, so coverage says little of it. Those that read what it stores say
/// more.
void add_loading_features(FeatureTable& table) {
  const Column at_load = table.by_row([&](const Row& row) {
    return std::ranges::none_of(table.failing_tests(),
                                [&](const TestRecord& test) {
                                  return test.hits[row.statements.front()->statement_index] == reached_in_test;
                                }) ||
           row.function().is(Kind::program);
  });
  const Column spectrum = table["spectrum/ochiai"];
  std::map<std::string_view, double> best_reader;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    if (at_load[i] > 0) continue;
    walk_own(*table.rows[i].statements.front(), [&](const Node& node) {
      if (is_any_name(node) && node.role != Role::callee)
        best_reader[node.text] = std::max(best_reader[node.text], spectrum[i]);
    });
  }
  const Column read = table.by_statement([&](const Node& statement) {
    double best = 0;
    walk_own(statement, [&](const Node& node) {
      const bool is_stored = is_any_name(node) && (node.is_target() || node.role == Role::name);
      if (is_stored && best_reader.contains(node.text)) best = std::max(best, best_reader.at(node.text));
    });
    return best;
  });
  table.add("spectrum/at-load", at_load);
  table.add("spectrum/read-from-load", product(read, at_load));
}

}  // namespace

void add_spectrum_features(FeatureTable& table) {
  const Evidence& evidence = table.evidence;
  const Column plain = table.by_row([&](const Row& row) { return ochiai(row.line.reached, evidence.suite); });
  const Column spectrum = evidence.has_given_tests ? relative(plain) : plain;
  table.add("spectrum/ochiai", spectrum);
  table.add("spectrum/only-failing", table.by_row([](const Row& row) { return row.line.reached.passing == 0; }));
  table.add("function/ochiai", table.best_in_function(spectrum));
  std::map<const Node*, double> at_entry;
  for (std::size_t i = 0; i < spectrum.size(); ++i) at_entry.emplace(&table.rows[i].function(), spectrum[i]);
  table.add("function/entry-ochiai", table.by_row([&](const Row& row) { return at_entry.at(&row.function()); }));
  std::map<const Node*, double> sizes;
  for (const Row& row : table.rows) ++sizes[&row.function()];
  table.add("function/size", table.by_row([&](const Row& row) { return std::log(sizes.at(&row.function())) / 3; }));
  if (evidence.has_given_tests) add_loading_features(table);
}

}  // namespace mbfl
