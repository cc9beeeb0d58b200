// A condition that is backwards, too strong, too weak or the wrong one.
#include <array>
#include <bit>

#include "mutate/operators.hpp"
#include "syntax/literal.hpp"

namespace mbfl {
namespace {

using Origin = Term::Origin;

/// A forgotten test is more often about a variable that the condition already reads.
constexpr double new_variable_cost = 0.5;

bool is_test(const Node& node) {
  if (!node.is_operand() || node.only_wraps()) return false;
  return node.is_condition() || node.is_comparison() || node.op == "!" || node.is_logical();
}

/// The whole of a condition, or of a truth value that is stored or returned.
bool is_whole_test(const Node& node, const Proposals& out) {
  const Node* parent = node.parent;
  while (parent->only_wraps()) parent = parent->parent;
  if (parent->is_logical() || parent->op == "!" || node.is_literal()) return false;
  return (node.is_condition() && is_test(node)) || (out.is(node, Type::boolean) && !node.is(Kind::identifier));
}

void negate(const Node& node, Proposals& out) {
  const bool flips_by_its_operator = node.is_comparison() || node.op == "!" || node.parent->op == "!";
  if ((is_test(node) || is_whole_test(node, out)) && !flips_by_its_operator) out.replace(node, prefix("!", node));
}

void force(const Node& node, Proposals& out) {
  if (node.role != Role::condition) return;
  out.replace(node, "false");
  if (!node.parent->is_loop()) out.replace(node, "true");
}

/// Zero, the empty string, null and undefined taken for one another.
void nothing_test(const Node& node, Proposals& out) {
  if (node.op == "||" && !node.is_condition() && !out.stock().is_modern) {
    const Node& value = node[Role::left];
    for (const char* nothing : {"undefined", "null"}) {
      out.replace(node, conditional(binary(value, "===", nothing), node[Role::right], value));
    }
  }
  if (!is_test(node) || node.is_logical() || node.parent->op == "!") return;
  const Node& positive = node.op == "!" ? node[Role::argument].bare() : node;
  const bool compares_nothing =
      positive.is_comparison() && positive[Role::right].is_literal() && positive.op.size() == 3;
  const bool asks_helper = positive.is(Kind::call) && positive[Role::arguments].children.size() == 1;
  if (positive.is_comparison() && !compares_nothing) return;
  const Node& value = compares_nothing ? positive[Role::left]
                      : asks_helper    ? *positive[Role::arguments].children.front()
                                       : positive;
  if (&value == &positive && out.shape_of(value).types == Type::boolean) return;
  const double cost = asks_helper ? rarer::clearly : 0;
  for (const char* op : {"===", "!=="}) {
    for (const char* nothing : {"undefined", "null", "''", "0", "-1"}) {
      out.replace(node, binary(value, op, {nothing, unary_level}), cost + (nothing[0] < 'a' ? rarer::by_half : 0));
    }
    out.replace(node, binary(binary(value, op, "undefined"), op[0] == '=' ? "||" : "&&", binary(value, op, "null")),
                cost + rarer::somewhat);
  }
  for (const char* op : {">", ">=", "<", "<="}) out.replace(node, binary(value, op, "0"), cost + rarer::clearly);
  out.replace(node, value, cost + rarer::somewhat);
  out.replace(node, prefix("!", value), cost + rarer::somewhat);
}

void join(const Node& node, const Code& test, std::string_view op, Proposals& out, double cost) {
  // A guard goes first, since what follows may depend on it.
  out.replace(node, binary(test, op, node), cost);
}

bool mentions(const Node& node, const Binding* variable) {
  return any_node(node, [&](const Node& part) {
    return variable != nullptr ? part.binding == variable : part.is(Kind::this_expression);
  });
}

void add_tests(const Node& node, Proposals& out, std::size_t first, std::size_t last) {
  auto tests = out.tests(node);
  const auto cost_of = [&](const Term* test) {
    return test->cost + (mentions(node, test->root) ? 0 : new_variable_cost);
  };
  std::ranges::stable_sort(tests, {}, cost_of);
  for (std::size_t i = first; i < std::min(last, tests.size()); ++i) {
    join(node, tests[i]->code, "&&", out, cost_of(tests[i]));
    join(node, tests[i]->code, "||", out, cost_of(tests[i]));
    out.replace(node, tests[i]->code, cost_of(tests[i]) + rarer::slightly);
  }
}

/// Only the cheapest tests are worth the wide tier. The rest wait for the remote one.
constexpr std::size_t near_tests = 110;

void other_test(const Node& node, Proposals& out) {
  if (is_whole_test(node, out)) add_tests(node, out, 0, near_tests);
}

void far_test(const Node& node, Proposals& out) {
  if (is_whole_test(node, out)) add_tests(node, out, near_tests, SIZE_MAX);
}

void inner_test(const Node& node, Proposals& out) {
  if (is_test(node) && node.parent->is_logical() && !node.is_logical()) add_tests(node, out, 0, near_tests / 2);
}

/// The property that is read may belong to nothing, or the index may be out of range.
void guard(const Node& node, Proposals& out) {
  // A guard protects what is read soon after it.
  constexpr int guarded_lines = 3;
  if (!is_whole_test(node, out)) return;
  const auto offer = [&](const Code& holds, const Code& fails) {
    join(node, holds, "&&", out, 0);
    join(node, fails, "||", out, 0);
  };
  walk(node.parent->is(Kind::if_statement, Kind::ternary) ? *node.parent : node, [&](const Node& part) {
    if (!part.is(Kind::member, Kind::subscript) || part.line > node.line + guarded_lines ||
        !part[Role::object].is_operand())
      return;
    const Node& object = part[Role::object];
    if (any_node(part,
                 [&](const Node& name) { return name.binding != nullptr && !name.binding->scope->contains(node); }))
      return;
    for (const auto& [type, nothing] : {std::pair{Type::null, "null"}, {Type::undefined, "undefined"}}) {
      if (out.shape_of(object).types.has(type)) offer(binary(object, "!==", nothing), binary(object, "===", nothing));
    }
    if (!part.is(Kind::subscript) || !out.shape_of(part[Role::index]).types.has(Type::number)) return;
    const Node& index = part[Role::index];
    offer(binary(index, "<", member(object, "length")), binary(index, ">=", member(object, "length")));
    offer(binary(index, ">=", "0"), binary(index, "<", "0"));
  });
}

/// A second criterion that should decide only where the first one ties.
void tie_break(const Node& node, Proposals& out) {
  if (node.op != "||") return;
  const Node& left = node[Role::left].bare();
  const Node& first = left.op == "||" ? left[Role::right].bare() : left;
  if (!first.is(Kind::binary) || !first.has_op({"<", ">"})) return;
  const Node& second = node[Role::right];
  out.replace(second, "(" + binary(binary(first[Role::left], "===", first[Role::right]), "&&", second).text + ")");
}

/// A value that the condition reads may be no number, or of another type than it takes for granted.
void sanity_test(const Node& node, Proposals& out) {
  if (!is_whole_test(node, out)) return;
  walk_own(node, [&](const Node& part) {
    if (!part.is(Kind::identifier, Kind::member) ||
        !out.is(part, Type::number | Type::string | Type::array | Type::object))
      return;
    std::vector<Code> tests;
    if (out.is(part, Type::number))
      tests = {call("isFinite", {part}), call("isNaN", {part}), call("Number.isInteger", {part})};
    if (std::popcount(out.shape_of(part).types.bits) > 1) {
      for (const char* type : {"'number'", "'string'", "'object'"})
        tests.push_back(binary({"typeof " + std::string(part.text), unary_level}, "===", type));
      tests.push_back(call("Array.isArray", {part}));
    }
    for (const Code& test : tests) {
      for (const char* connective : {"&&", "||"}) {
        out.replace(node, binary(node, connective, test));
        out.replace(node, binary(node, connective, prefix("!", test)));
      }
    }
  });
}

/// A comparison that the program has nowhere else.
void new_comparison(const Node& node, Proposals& out) {
  // The comparisons grow with the square of this.
  constexpr std::size_t max_terms = 12;
  if (!is_whole_test(node, out)) return;
  for (const Type type : {Type::number, Type::string, Type::object}) {
    auto terms = out.terms(node, {type, {}, {}}, Origin::nearby);
    std::erase_if(terms, [&](const Term* term) { return !term->shape->types.has(type); });
    const auto cost_of = [&](const Term* term) {
      return term->cost + (mentions(node, term->root) ? 0 : new_variable_cost);
    };
    std::ranges::stable_sort(terms, {}, cost_of);
    terms.resize(std::min(terms.size(), type == Type::number ? max_terms : max_terms / 2));
    for (std::size_t i = 0; i < terms.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (!compatible(*terms[i]->shape, *terms[j]->shape)) continue;
        for_each_sibling("?", {type == Type::number ? "? < <= > >= === !==" : "? === !=="}, [&](std::string_view op) {
          const Code test = binary(terms[j]->code, op, terms[i]->code);
          for (const char* connective : {"&&", "||"})
            join(node, test, connective, out, (cost_of(terms[i]) + cost_of(terms[j])) / 2);
        });
      }
    }
  }
}

/// One more case of a kind that the condition already tells apart.
void other_case(const Node& node, Proposals& out) {
  // It bounds the mutants in a file with many literals.
  constexpr std::size_t max_cases = 30;
  // With its quotes. A literal this short is often a symbol that code tells apart.
  constexpr std::size_t short_literal = 4;
  if (!node.is_comparison() || !node.has_op({"===", "!=="}) || !node[Role::right].is(Kind::string, Kind::number))
    return;
  std::vector<std::string> seen{std::string(node[Role::right].text)};
  const auto offer = [&](std::string_view value, double cost) {
    if (seen.size() > max_cases || std::ranges::count(seen, value) > 0) return;
    seen.emplace_back(value);
    out.replace(node,
                binary(node, node.op == "===" ? "||" : "&&", binary(node[Role::left], node.op, std::string(value))),
                cost);
  };
  for (const Value& sample : out.ingredients().samples_of(node[Role::left])) {
    if (sample.type == Type::string && is_plain_name(sample.text) && node[Role::right].is(Kind::string) &&
        sample.text != string_value(node[Role::right]))
      offer(string_literal(sample.text), rarer::somewhat);
  }
  for (const double cost : {0.0, rarer::clearly}) {
    for (const Node* literal : out.stock().literals) {
      const bool is_near = node.enclosing_function().contains(*literal);
      const bool is_alike = literal->parent->is_comparison() || literal->text.size() <= short_literal;
      if (literal->kind == node[Role::right].kind && (cost == 0 ? is_near : is_alike)) offer(literal->text, cost);
    }
  }
  if (!node[Role::right].is(Kind::string)) return;
  for (const char* blank : {"' '", "'\\t'", "'\\n'", "'\\r'", "''"}) {
    seen.resize(1);
    offer(blank, rarer::clearly);
  }
}

/// One more prefix of a kind that the condition already tells apart: a word and its mark, such as `npm:`.
void other_prefix(const Node& node, Proposals& out) {
  if (!node.is(Kind::call) || !node[Role::callee].is(Kind::member) ||
      node[Role::callee][Role::property].text != "startsWith")
    return;
  for (const Value& sample : out.ingredients().samples_of(node[Role::callee][Role::object])) {
    const Pieces tokens = tokens_of(sample.text);
    if (tokens.empty()) continue;
    const std::size_t size = tokens[0].size() + (is_plain_name(tokens[0]) && tokens.size() > 1 ? tokens[1].size() : 0);
    out.replace(node, binary(node, "||", call(node[Role::callee], {string_literal(sample.text.substr(0, size))})));
  }
}

constexpr std::array condition_table = {
    Operator{"negate", Tier::classic, 2.6, negate},
    Operator{"force-condition", Tier::classic, 3.6, force},
    Operator{"nothing-test", Tier::likely, 2.3, nothing_test},
    Operator{"guard", Tier::likely, 2.3, guard},
    Operator{"tie-break", Tier::likely, 3.0, tie_break},
    Operator{"other-case", Tier::wide, 3.0, other_case},
    Operator{"other-prefix", Tier::wide, 3.2, other_prefix},
    Operator{"other-test", Tier::wide, 2.2, other_test},
    Operator{"sanity-test", Tier::wide, 3.2, sanity_test},
    Operator{"far-test", Tier::remote, 3.0, far_test},
    Operator{"inner-test", Tier::remote, 3.5, inner_test},
    Operator{"new-comparison", Tier::remote, 3.0, new_comparison},
};

}  // namespace

Operators condition_operators() { return condition_table; }

}  // namespace mbfl
