// A forgotten guard or other statement. It is blamed on the statement that would follow it.
#include <fmt/format.h>

#include <array>

#include "mutate/operators.hpp"

namespace mbfl {
namespace {

/// A longer statement is too particular to be missing elsewhere.
constexpr std::size_t longest_copy = 100;

bool has_room_before(const Node& node) {
  return node.statement_index >= 0 && node.parent->is_statement_list() && node.enclosing_function().is_function();
}

/// On a line of its own, if the statement has one.
std::string line_break_like(const Node& statement) {
  const std::string_view before = statement.file->text().substr(0, statement.begin);
  const auto last = before.find_last_not_of(" \t");
  if (last == std::string_view::npos || before[last] != '\n') return " ";
  return std::string(before.substr(last > 0 && before[last - 1] == '\r' ? last - 1 : last));
}

void insert_before(const Node& statement, const std::string& text, Proposals& out, double cost) {
  out.propose({{statement.begin, statement.begin, text + line_break_like(statement)}}, cost,
              fmt::format("adding `{}` before {}", text, own_statement));
}

void insert_after(const Node& statement, const std::string& text, Proposals& out) {
  out.propose({Edit::replacing(statement, terminated(statement) + line_break_like(statement) + text)}, 0,
              fmt::format("adding `{}` after this statement", text));
}

bool can_stand_at(const Node& code, const Node& place) {
  return code.text.size() <= longest_copy && code.text.find('\n') == std::string_view::npos &&
         !any_node(code, [&](const Node& name) {
           if (name.binding == nullptr) return false;
           const bool is_later =
               name.binding->function == &place.enclosing_function() && name.binding->ready > place.begin;
           return is_later || place.file->scopes().resolve(name.text, place) != name.binding;
         });
}

/// The function's own statements of those kinds that could stand at `place`, the nearest first.
template <typename... Kinds>
std::vector<std::string> copies_at(const Node& place, std::size_t most, Kinds... kinds) {
  const Node& function = place.enclosing_function();
  std::vector<const Node*> found;
  walk(function, [&](const Node& node) {
    if (node.is(kinds...) && &node != &place && &node.enclosing_function() == &function && !node.is_directive() &&
        can_stand_at(node, place))
      found.push_back(&node);
  });
  std::ranges::stable_sort(found, {}, [&](const Node* node) { return std::abs(node->line - place.line); });
  std::vector<std::string> texts;
  for (const Node* node : found) {
    if (texts.size() < most && std::ranges::count(texts, terminated(*node)) == 0) texts.push_back(terminated(*node));
  }
  return texts;
}

/// The ways to give up at `statement`.
std::vector<std::string> exits_at(const Node& statement, const Proposals& out) {
  // Each exit is tried with every test.
  constexpr std::size_t max_copies = 3;
  std::vector<std::string> exits = copies_at(statement, max_copies, Kind::return_statement, Kind::throw_statement);
  exits.emplace_back(in_loop(statement) ? "continue;" : "return;");
  exits.emplace_back(in_loop(statement) ? "break;" : "return null;");
  const auto returns_truth = [&](const Node& node) {
    return node.parent->is(Kind::return_statement) && out.shape_of(node).types == Type::boolean;
  };
  if (any_node(statement.enclosing_function(), returns_truth)) exits.emplace_back("return false;");
  if (const std::string& thrown = out.ingredients().hints().missing_throw; !thrown.empty()) exits.push_back(thrown);
  return exits;
}

/// The statement has been seen to work with a value that is missing, or is no finite number.
void missing_sanity_guard(const Node& node, Proposals& out) {
  if (!has_room_before(node)) return;
  std::vector<std::string> tests;
  std::vector<std::string_view> missing;
  walk_own(node, [&](const Node& part) {
    if (!part.is(Kind::identifier, Kind::member, Kind::subscript) || !part.is_operand() || !can_stand_at(part, node))
      return;
    const Observed& observed = out.ingredients().observed(part);
    if (part.is(Kind::identifier) && part.binding == nullptr) return;
    if (observed.was_not_finite) tests.push_back(fmt::format("isNaN({})", part.text));
    if (observed.was_not_finite) tests.push_back(fmt::format("!isFinite({})", part.text));
    if (observed.shape.types.has(Type::null | Type::undefined) && !part.is_condition()) missing.push_back(part.text);
  });
  for (const std::string_view value : missing) tests.push_back(fmt::format("{} == null", value));
  for (const std::string& exit : tests.empty() ? tests : exits_at(node, out)) {
    for (const std::string& test : tests) insert_before(node, fmt::format("if ({}) {}", test, exit), out, 0);
  }
  if (!node.is(Kind::expression_statement)) return;
  for (const std::string_view value : missing)
    out.respell(node.text, fmt::format("if ({} != null) {}", value, node.text));
}

void missing_guard(const Node& node, Proposals& out) {
  // Each test is tried with every exit, before every statement.
  constexpr std::size_t max_tests = 36;
  // A guard is nearly always about a variable that the statement uses.
  constexpr double unrelated_cost = 1.5;
  if (!has_room_before(node)) return;
  const std::vector<std::string> exits = exits_at(node, out);
  auto tests = out.tests(node);
  const auto is_about_it = [&](const Term* test) {
    return any_node(node, [&](const Node& name) { return name.binding != nullptr && name.binding == test->root; });
  };
  std::ranges::stable_sort(tests, {},
                           [&](const Term* test) { return test->cost + (is_about_it(test) ? 0 : unrelated_cost); });
  tests.resize(std::min(tests.size(), max_tests));
  for (const Term* test : tests) {
    for (const std::string& exit : exits)
      insert_before(node, fmt::format("if ({}) {}", test->code.text, exit), out, test->cost);
  }
}

void missing_step(const Node& node, Proposals& out) {
  // A forgotten step most often repeats one nearby.
  constexpr std::size_t max_copies = 8;
  if (!has_room_before(node)) return;
  std::vector<std::string> steps = copies_at(node, max_copies, Kind::expression_statement);
  const bool ends_its_block = node.parent->children.back() == &node && node.is(Kind::expression_statement);
  if (ends_its_block && (node.parent->is(Kind::switch_case) || in_loop(node))) steps.emplace_back("break;");
  for (const std::string& step : steps) {
    insert_before(node, step, out, 0);
    if (ends_its_block) insert_after(node, step, out);
  }
}

/// A function that runs off its end.
void missing_return(const Node& node, Proposals& out) {
  // It bounds the mutants in a function with many variables.
  constexpr std::size_t max_values = 14;
  const bool ends_function =
      has_room_before(node) && node.parent->children.back() == &node && node.parent->parent->is_function();
  if (!ends_function || node.is(Kind::return_statement, Kind::throw_statement)) return;
  std::vector<std::string> values{"this", "true", "false", "[]"};
  for (const Binding* variable : node.file->scopes().visible_at(node)) {
    if (variable->function == &node.enclosing_function() && values.size() < max_values)
      values.emplace_back(variable->name);
  }
  for (const std::string& value : values) insert_after(node, "return " + value + ";", out);
}

/// A function that writes to the object that its caller has passed.
void missing_own_copy(const Node& node, Proposals& out) {
  if (!has_room_before(node) || !node.is(Kind::expression_statement) || !node.children.front()->is(Kind::assignment))
    return;
  const Node& target = (*node.children.front())[Role::left];
  if (!target.is(Kind::member, Kind::subscript)) return;
  const Node& object = target[Role::object];
  const bool is_parameter = object.binding != nullptr && object.binding->form == Binding::Form::parameter;
  if (is_parameter && out.shape_of(object).types.has(Type::object))
    insert_before(node, fmt::format("{0} = Object.assign({{}}, {0});", object.text), out, 0);
}

void missing_default(const Node& node, Proposals& out) {
  if (!has_room_before(node) || node.parent->children.front() != &node || !node.parent->parent->is_function()) return;
  for (const Node* parameter : (*node.parent->parent)[Role::parameters].children) {
    if (!parameter->is(Kind::identifier) || !out.shape_of(*parameter).types.has(Type::undefined)) continue;
    for (const char* value : {"0", "1", "''", "[]", "{}", "true"})
      insert_before(node, fmt::format("if ({0} === undefined) {0} = {1};", parameter->text, value), out, 0);
  }
}

constexpr std::array missing_statement_table = {
    Operator{"add-sanity-guard", Tier::wide, 3.6, missing_sanity_guard},
    Operator{"add-return", Tier::wide, 3.4, missing_return},
    Operator{"add-parameter-default", Tier::wide, 4.5, missing_default},
    Operator{"add-parameter-copy", Tier::wide, 3.4, missing_own_copy},
    Operator{"add-guard", Tier::remote, 6.0, missing_guard},
    Operator{"add-statement", Tier::remote, 7.0, missing_step},
};

}  // namespace

Operators missing_statement_operators() { return missing_statement_table; }

}  // namespace mbfl
