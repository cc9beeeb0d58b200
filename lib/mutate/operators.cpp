#include "mutate/operators.hpp"

#include <array>
#include <cmath>
#include <unordered_set>

#include "base/hash.hpp"
#include "syntax/module_interface.hpp"

namespace mbfl {
namespace {

/// A statement with more, such as a long table, keeps the cheapest.
constexpr std::size_t max_mutants = 6000;

/// Those of no family. The last is gone, but older shard files may still name it.
constexpr std::array<std::string_view, 4> other_ids = {two_edits, undo_id, revert_id, "add-pair"};

auto all_families() {
  return std::array{symbol_operators(),       constant_operators(),
                    name_operators(),         condition_operators(),
                    missing_call_operators(), missing_term_operators(),
                    surplus_operators(),      shape_operators(),
                    statement_operators(),    pair_operators(),
                    pattern_operators(),      text_operators(),
                    nullish_operators(),      missing_statement_operators()};
}

std::uint64_t hash_of_effect(const Mutant& mutant) {
  // A longer statement is too slow to rewrite for every mutant, so its edits are hashed instead.
  constexpr std::size_t longest_hashed = 400;
  const Node& statement = *mutant.statement;
  if (mutant.edits.front().begin >= statement.begin && mutant.edits.back().end <= statement.end &&
      statement.text.size() < longest_hashed) {
    return hash_text(edited_text(statement, mutant.edits));
  }
  std::uint64_t hash = 0;
  for (const Edit& edit : mutant.edits) hash = mix(mix(hash, mix(edit.begin, edit.end)), hash_text(edit.text));
  return hash;
}

bool changes_nothing(const Mutant& mutant) {
  const std::string_view source = mutant.statement->file->text();
  return std::ranges::all_of(
      mutant.edits, [&](const Edit& edit) { return source.substr(edit.begin, edit.end - edit.begin) == edit.text; });
}

void apply(const Operator& op, const Node& node, Proposals& proposals, double max_cost, std::vector<Mutant>& mutants) {
  // Below 1, since a mistake with many forms is more common.
  constexpr double crowding_weight = 0.6;
  op.propose(node, proposals);
  std::vector<Mutant> made = proposals.take();
  // The operator's chance is shared among its proposals.
  double share = 0;
  for (const Mutant& mutant : made) share += std::exp(-mutant.cost);
  const double crowding = crowding_weight * std::log(std::max(share, 1.0));
  for (Mutant& mutant : made) {
    mutant.operator_id = op.id;
    mutant.cost += op.cost + crowding;
    if (mutant.cost <= max_cost && !changes_nothing(mutant)) mutants.push_back(std::move(mutant));
  }
}

}  // namespace

std::vector<Operator> all_operators() {
  std::vector<Operator> all;
  for (const Operators family : all_families()) all.insert(all.end(), family.begin(), family.end());
  return all;
}

std::optional<std::string_view> operator_named(std::string_view name) {
  for (const Operators family : all_families()) {
    if (const auto found = std::ranges::find(family, name, &Operator::id); found != family.end()) return found->id;
  }
  const auto* found = std::ranges::find(other_ids, name);
  return found != other_ids.end() ? std::optional(*found) : std::nullopt;
}

bool only_defines(const Node& statement) {
  const Node* value = &statement;
  while (value->is(Kind::expression_statement, Kind::declaration, Kind::default_export, Kind::export_equals) ||
                 value->only_wraps()
             ? value->children.size() == 1
             : value->is(Kind::declarator) || value->op == "=")
    value = value->children.back();
  return value->is_definition() || value->is(Kind::class_declaration) || required_literal(*value) != nullptr;
}

std::vector<Mutant> mutants_at(const Node& statement, const Ingredients& ingredients, Tier tier, double max_cost) {
  std::vector<Mutant> mutants;
  for (const Node* part : own_parts(statement)) {
    if (part == &statement && (statement.is_directive() || only_defines(statement))) continue;
    // An arrow function that no test has called needs no more than the classic operators.
    if (part != &statement && tier != Tier::classic && part->is_operand() && !part->is_literal() &&
        ingredients.observed(*part).evaluations == 0)
      continue;
    Proposals proposals(statement, *part, ingredients);
    for (const Operators family : all_families()) {
      for (const Operator& op : family) {
        if (op.tier != tier || op.cost > max_cost) continue;
        const std::size_t room = mutants.size() + 2 * max_mutants;
        walk_own(*part, [&](const Node& node) {
          if (mutants.size() < room) apply(op, node, proposals, max_cost, mutants);
        });
      }
    }
  }
  std::ranges::copy_if(ingredients.undos, std::back_inserter(mutants), [&](const Mutant& undo) {
    return tier == Tier::likely && undo.statement == &statement && undo.cost <= max_cost;
  });
  std::ranges::stable_sort(mutants, {}, &Mutant::cost);
  std::unordered_set<std::uint64_t> seen;
  std::erase_if(mutants, [&](const Mutant& mutant) {
    return seen.size() >= max_mutants || !seen.insert(hash_of_effect(mutant)).second;
  });
  return mutants;
}

}  // namespace mbfl
