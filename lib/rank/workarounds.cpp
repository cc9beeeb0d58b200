#include "rank/workarounds.hpp"

#include "base/tokens.hpp"

namespace mbfl {
namespace {

/// Those that keep code from running, or from getting a missing value.
constexpr std::string_view evading_operators =
    "add-default add-fallback add-guard add-return add-sanity-guard delete drop-access drop-call force-condition "
    "force-value guard guard-statement jump nothing-test optional-link sanity-test";

/// Such as `has` for `get`. It gives a value of another kind, and any property of that can be read.
bool replaces_lookup(const Mutant& edit) {
  return is_among(edit.operator_id, "method callee other-callee") && edit.statement->is(Kind::declaration);
}

bool hides_crash(const Mutant& edit, const TestRecord& test, const Codebase& code) {
  if (!has_crashed(test, code)) return false;
  const Node& crash = *code.statements()[test.thrown_at];
  const bool is_on_stack = std::ranges::count(test.failure.stack, edit.statement->statement_index) > 0;
  const bool leads_there = is_on_stack || edit.statement->enclosing_function().contains(crash);
  if (leads_there && evades(edit)) return true;
  return is_on_stack && is_among(edit.operator_id, "variable term borrowed-term path");
}

/// Whether it is an `if` that refuses something, or the refusal itself.
bool is_check(const Node& statement) {
  const Node* refusal = statement.is(Kind::if_statement) ? &statement[Role::consequence] : &statement;
  if (refusal->is(Kind::block) && !refusal->children.empty()) refusal = refusal->children.back();
  const Node* guard = refusal->parent->is(Kind::block) ? refusal->parent->parent : refusal->parent;
  return refusal->is(Kind::throw_statement) || (refusal->is(Kind::return_statement) && guard->is(Kind::if_statement));
}

/// Such as `a !== a` and `a.length < 0`.
bool makes_comparison_constant(const Mutant& edit) {
  bool is_constant = false;
  walk_own(*edit.statement, [&](const Node& node) {
    if (!node.is_comparison() || node.begin > edit.edits.front().begin || node.end < edit.edits.back().end) return;
    const std::string text = edited_text(node, edit.edits);
    const auto is_on_both_sides = [&](std::string_view side) {
      return text.starts_with(side) && text.ends_with(side) && text.size() == 2 * side.size() + node.op.size() + 2;
    };
    is_constant |= is_on_both_sides(node[Role::left].text) || is_on_both_sides(node[Role::right].text) ||
                   text.ends_with(".length < 0") || text.ends_with(".length >= 0");
  });
  return is_constant;
}

bool disables_check(const Mutant& edit) {
  return edit.operator_id == "force-condition" || (edit.is_deletion() && is_check(*edit.statement)) ||
         makes_comparison_constant(edit);
}

bool exports(const Node& statement) {
  const Node& function = statement.enclosing_function();
  const std::string_view text = statement.text;
  if (function.is(Kind::program))
    return text.starts_with("module.exports") || text.starts_with("exports.") ||
           statement.is(Kind::default_export, Kind::export_equals);
  // A compiler writes a getter for each name that a module passes on.
  const Node* around = function.parent->enclosing_statement();
  return around != nullptr && around->text.starts_with("Object.defineProperty(exports");
}

}  // namespace

bool evades(const Mutant& edit) { return is_among(edit.operator_id, evading_operators) || replaces_lookup(edit); }

bool swaps_export(const Mutant& edit) {
  return exports(*edit.statement) &&
         is_among(edit.operator_id, "variable term borrowed-term path field key target swap-items");
}

bool has_crashed(const TestRecord& test, const Codebase& code) {
  return test.fails && !test.failure.stack.empty() && test.thrown_at >= 0 &&
         !code.statements()[test.thrown_at]->is(Kind::throw_statement);
}

Workaround workaround_in(const Mutant& edit, const Evidence& evidence) {
  if (edit.operator_id == undo_id || edit.operator_id == revert_id) return Workaround::none;
  if (disables_check(edit)) return Workaround::disables_check;
  if (swaps_export(edit)) return Workaround::swaps_export;
  const auto is_hidden = [&](const TestRecord& test) { return hides_crash(edit, test, *evidence.code); };
  return std::ranges::any_of(evidence.tests, is_hidden) ? Workaround::hides_crash : Workaround::none;
}

}  // namespace mbfl
