// What no mutant reaches, such as missing code, shows on the lines around it.
#include "rank/features.hpp"

namespace mbfl {
namespace {

/// How much speaks against each line itself.
Column signal_in(const FeatureTable& table) {
  Column signal = diluted(merits_in(table));
  if (!table.evidence.has_given_tests) return signal;
  for (const std::string_view name : {"response/rarely-fixed", "values/first-new", "stack/thrown"})
    std::ranges::transform(signal, table[name], signal.begin(), std::plus());
  return relative(signal);
}

/// The highest value of the statements just inside each.
Column best_inside(const FeatureTable& table, const Column& values) {
  std::map<const Node*, double> best;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Node* around = table.rows[i].statements.front()->parent->enclosing_statement();
    if (around != nullptr && &around->enclosing_function() == &table.rows[i].function())
      best[around] = std::max(best[around], values[i]);
  }
  return table.by_statement([&](const Node& statement) { return best.contains(&statement) ? best.at(&statement) : 0; });
}

}  // namespace

void add_neighbour_features(FeatureTable& table) {
  const Column signal = signal_in(table);
  const auto add = [&](std::string_view name, Relation::Kind kind) {
    table.add(name, unless_repaired(table.best_related(signal, kind), table));
  };
  add("neighbours/declares", Relation::Kind::declares);
  add("neighbours/calls", Relation::Kind::calls);
  add("neighbours/supplies", Relation::Kind::supplies);
  add("neighbours/precedes", Relation::Kind::precedes);
  add("neighbours/follows", Relation::Kind::follows);
  add("neighbours/is-guarded", Relation::Kind::is_guarded);
  table.add("neighbours/guards", unless_repaired(best_inside(table, signal), table));
  table.add("function/signal", table.best_in_function(signal));
}

}  // namespace mbfl
