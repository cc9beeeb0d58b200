#include "search/suspect_changes.hpp"

#include <cmath>

#include "rank/groups.hpp"
#include "search/agenda.hpp"
#include "syntax/functions.hpp"

namespace mbfl {
namespace {

using history::Change;
using history::ChangeSet;

/// The changes within moved code are smaller, and so come first.
constexpr double factor_if_holds_moved_code = 0.2;
/// No coverage tells whether a test reads it, so it comes after all code that the test runs.
constexpr double chance_without_statement = 1e-9;

std::vector<double> chances_of_statements(const Codebase& code, const Evidence& evidence, std::size_t lead) {
  std::vector<Reach> reaches;
  for (const std::uint8_t hits : evidence.tests[lead].hits) reaches.push_back(hits > 0 ? Reach::all : Reach::none);
  if (std::ranges::count(reaches, Reach::all) == 0) return std::vector<double>(reaches.size());
  return Agenda(code, evidence_of_group(code, evidence, {lead}, technique_named("combined")), reaches).chances();
}

/// How directly a change bears on the statements that it is held against.
enum class Bearing { changes_them, lies_beside_them, renames_in_them };

Bearing bearing_of(const Change& change) {
  if (change.is_renaming) return Bearing::renames_in_them;
  const bool has_deleted_lines = change.difference && change.difference->present == nullptr &&
                                 change.difference->past != nullptr &&
                                 change.difference->past->parent->is_statement_list();
  return has_deleted_lines ? Bearing::lies_beside_them : Bearing::changes_them;
}

/// The names that the present side of a change calls.
std::set<std::string> callees_in(const Change& change) {
  std::set<std::string> names;
  if (!change.difference || change.difference->present == nullptr) return names;
  walk(*change.difference->present, [&](const Node& node) {
    const bool is_called =
        node.role == Role::callee || (node.role == Role::property && node.parent->role == Role::callee);
    if (is_called && node.children.empty()) names.emplace(node.text);
  });
  return names;
}

bool is_in_one_of(const std::set<std::string>& functions, const Node& statement) {
  const Node& function = statement.enclosing_function();
  if (functions.empty() || !function.is_function()) return false;
  const std::string name = function_name(function);
  return functions.contains(name.substr(name.find('.') + 1));
}

/// Whether the change adds the whole function of one of its statements.
bool adds_function_of(const Node& statement, const Change& change) {
  if (!change.difference) return true;
  return change.difference->present != nullptr && change.difference->present->contains(statement.enclosing_function());
}

}  // namespace

SuspectChanges::SuspectChanges(const history::Delta& delta, const Codebase& code, const Evidence& evidence,
                               std::size_t lead)
    : delta_(delta), code_(code), chances_(chances_of_statements(code, evidence, lead)) {
  history::Nodes moved_places;
  for (const Change& change : delta.changes()) {
    if (change.is_in_moved_code && change.difference) moved_places.push_back(change.difference->place);
  }
  std::vector<double> chances;
  for (const Change& change : delta.changes()) {
    order_.push_back(chances.size());
    double& chance = chances.emplace_back(change.statements.empty() ? chance_without_statement : 0);
    for (const Node* statement : change.statements) chance = std::max(chance, chance_of(*statement));
    const Node* present = change.difference ? change.difference->present : nullptr;
    const auto is_inside = [&](const Node* place) { return present != place && present->contains(*place); };
    if (!change.difference || (present != nullptr && std::ranges::any_of(moved_places, is_inside)))
      chance *= factor_if_holds_moved_code;
  }
  std::ranges::stable_sort(order_, std::greater(), [&](std::size_t change) { return chances[change]; });
}

std::vector<history::UndoMutant> SuspectChanges::mutants() const {
  std::vector<history::UndoMutant> undos = history::undo_mutants(delta_);
  std::erase_if(undos, [&](const history::UndoMutant& undo) { return chance_of(*undo.mutant.statement) == 0; });
  std::ranges::stable_sort(undos, {}, [&](const history::UndoMutant& undo) {
    return undo.mutant.cost - std::log(chance_of(*undo.mutant.statement));
  });
  return undos;
}

std::vector<std::pair<const Node*, double>> SuspectChanges::statements_of(const ChangeSet& changes) const {
  // Only those of the best standing count: reached ones before others, and then by how the change bears on them.
  std::map<std::pair<bool, Bearing>, std::map<int, double>> by_standing;
  for (const std::size_t i : changes) {
    const Change& change = delta_.changes()[i];
    // The nearest statement gets most.
    auto size = static_cast<double>(change.size);
    for (const Node* statement : change.statements)
      by_standing[{chance_of(*statement) == 0, bearing_of(change)}][statement->statement_index] += size /= 2;
  }
  if (by_standing.empty()) return {};
  // A new function that the undo leaves uncalled is part of the change.
  std::set<std::string> callees;
  for (const std::size_t i : changes) callees.merge(callees_in(delta_.changes()[i]));
  for (const Change& change : delta_.changes()) {
    for (const Node* statement : change.statements) {
      if (chance_of(*statement) > 0 && adds_function_of(*statement, change) && is_in_one_of(callees, *statement))
        by_standing.begin()->second.emplace(statement->statement_index, 1);
    }
  }
  double whole = 0;
  for (const auto& [statement, size] : by_standing.begin()->second) whole += size;
  std::vector<std::pair<const Node*, double>> shares;
  for (const auto& [statement, size] : by_standing.begin()->second)
    shares.emplace_back(code_.statements()[statement], size / whole);
  std::ranges::stable_sort(shares, std::greater(), [](const auto& share) { return share.second; });
  return shares;
}

std::set<std::size_t> SuspectChanges::exposed_by(const ChangeSet& changes) const {
  std::set<std::string> callees;
  for (const std::size_t i : changes) {
    const Change& change = delta_.changes()[i];
    std::ranges::copy_if(callees_in(change), std::inserter(callees, callees.end()), [&](const std::string& name) {
      return change.difference && change.difference->undo.text.find(name) == std::string::npos;
    });
  }
  std::set<std::size_t> locations;
  for (const Node* statement : code_.statements()) {
    if (is_in_one_of(callees, *statement)) locations.insert(code_.location_of(*statement));
  }
  return locations;
}

}  // namespace mbfl
