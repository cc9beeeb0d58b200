// What kind of statement a line holds, whatever the tests do.
#include <cmath>

#include "base/tokens.hpp"
#include "rank/features.hpp"

namespace mbfl {
namespace {

/// How many of its own nodes are of that sort.
template <typename Predicate>
double count_own(const Node& statement, const Predicate& holds) {
  double count = 0;
  for (const Node* part : own_parts(statement))
    walk_own(*part, [&](const Node& node) { count += holds(node) ? 1 : 0; });
  return count;
}

bool works_on_text(const Node& node) {
  return node.is(Kind::regex, Kind::template_literal) ||
         (node.role == Role::property &&
          is_among(node.text,
                   "replace replaceAll split match test exec slice substring substr indexOf startsWith join trim"));
}

bool tests_type(const Node& node) {
  return node.has_op({"typeof", "instanceof", "in"}) ||
         (node.role == Role::callee && (node.text.starts_with("is") || node.text == "Array.isArray"));
}

/// What tells of a failure is seldom its cause.
bool reports(const Node& node) {
  return node.role == Role::callee && (node.text.ends_with("Error") || node.text.starts_with("console.") ||
                                       is_among(node.text, "debug log warn reject"));
}

}  // namespace

void add_shape_features(FeatureTable& table) {
  const auto add_kind = [&](std::string_view name, auto... kinds) {
    table.add(name, table.by_statement([&](const Node& statement) { return statement.is(kinds...); }));
  };
  const auto add_holding = [&](std::string_view name, const auto& holds) {
    table.add(name, table.by_statement([&](const Node& statement) { return count_own(statement, holds) > 0; }));
  };
  add_kind("shape/if", Kind::if_statement);
  add_kind("shape/loop", Kind::while_loop, Kind::do_loop, Kind::for_loop, Kind::for_each_loop);
  add_holding("shape/reports", reports);
  add_holding("shape/type-test", tests_type);
  add_holding("shape/text", works_on_text);
  add_holding("shape/regex", [](const Node& node) { return node.is(Kind::regex); });
  if (table.evidence.has_given_tests)
    table.add("shape/regex-at-load", product(table["shape/regex"], table["spectrum/at-load"]));
  add_holding("shape/call", [](const Node& node) { return node.is(Kind::call, Kind::construction); });
  add_holding("shape/subscript", [](const Node& node) { return node.is(Kind::subscript); });
  add_holding("shape/object", [](const Node& node) { return node.is(Kind::object) && !node.children.empty(); });
  table.add("shape/passes-on", table.by_statement([](const Node& statement) {
    return statement.is(Kind::return_statement) &&
           (statement.children.empty() || statement.children.front()->children.empty());
  }));
  table.add("shape/size", table.by_statement([](const Node& statement) {
    // With more, it is a table.
    constexpr double max_size = 40;
    return std::log(std::min(max_size, count_own(statement, [](const Node&) { return true; }))) / std::log(max_size);
  }));
  table.add("shape/nested", table.by_statement([](const Node& statement) {
    return !statement.parent->is(Kind::block) || !statement.parent->parent->is_function();
  }));
}

}  // namespace mbfl
