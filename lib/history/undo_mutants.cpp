#include "history/undo_mutants.hpp"

#include <fmt/core.h>

#include <cmath>

namespace mbfl::history {
namespace {

/// One word for another. That is about as natural as the commonest mistakes.
constexpr double cost_of_least_undo = 1.5;
constexpr double least_size = 2;
constexpr double cost_of_doubling = 0.9;
/// No change is so large that a far-fetched edit should take its place.
constexpr double cost_of_largest_undo = 5;

bool stays_in_statement(const Change& change, std::size_t index) {
  if (!change.difference || change.statements.empty() || change.needs.size() > change.needs.count(index)) return false;
  const Node& statement = *change.statements.front();
  return statement.begin <= change.difference->undo.begin && change.difference->undo.end <= statement.end;
}

std::string phrase_for(const Change& change) {
  const Difference& difference = change.difference.value();
  if (difference.past != nullptr && difference.present == nullptr)
    return fmt::format("bringing back {}", as_code(difference.past->text));
  if (difference.past == nullptr && difference.present != nullptr)
    return fmt::format("taking out {}", as_code(difference.present->text));
  return {};
}

}  // namespace

double cost_of_undoing(const ChangeSet& changes, const Delta& delta) {
  double size = 0;
  for (const std::size_t i : changes) size += static_cast<double>(delta.changes()[i].size);
  return std::min(cost_of_largest_undo, cost_of_least_undo + cost_of_doubling * std::log2(std::max(1.0, size / least_size)));
}

std::vector<Mutant> undo_mutants(const Delta& delta) {
  std::vector<Mutant> mutants;
  std::map<std::pair<int, bool>, ChangeSet> by_statement;
  for (std::size_t i = 0; i < delta.changes().size(); ++i) {
    const Change& change = delta.changes()[i];
    if (!stays_in_statement(change, i)) continue;
    const Node* statement = change.statements.front();
    mutants.push_back({statement, undo_id, cost_of_undoing({i}, delta), {change.difference.value().undo}, phrase_for(change)});
    by_statement[{statement->statement_index, change.is_in_moved_code}].insert(i);
  }
  for (const auto& [key, changes] : by_statement) {
    if (changes.size() == 1) continue;
    Mutant& all = mutants.emplace_back(Mutant{delta.changes()[*changes.begin()].statements.front(), undo_id,
                                              cost_of_undoing(changes, delta), {}, "undoing the changes to this statement"});
    for (const std::size_t i : changes) all.edits.push_back(delta.changes()[i].difference.value().undo);
  }
  return mutants;
}

}  // namespace mbfl::history
