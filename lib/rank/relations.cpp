#include "rank/relations.hpp"

#include <map>
#include <set>

#include "rank/tally.hpp"

namespace mbfl {
namespace {

using Relative = Relation::Kind;

/// The name by which `function` is called, if it has one.
const Binding* name_of(const Node& function) {
  const Node& holder =
      function.parent != nullptr && function.parent->is(Kind::declarator) ? *function.parent : function;
  const Node* name = holder.find(Role::name);
  return name != nullptr ? name->binding : nullptr;
}

template <typename Visit>
void for_each_read_name(const Node& statement, const Visit& visit) {
  for (const Node* part : own_parts(statement)) {
    walk_own(*part, [&](const Node& node) {
      if (node.binding != nullptr && !node.is_target() && &node != node.binding->declaration) visit(node);
    });
  }
}

}  // namespace

void relate_lines(const Codebase& code, Evidence& evidence) {
  const std::vector<const Node*> statements = suspects_in(code, evidence);
  const auto link = [&](const Node& statement, Relative kind, const Node& other) {
    evidence.lines[code.location_of(statement)].relations.push_back({kind, code.location_of(other)});
  };
  const std::set<const Node*> reached(statements.begin(), statements.end());
  std::multimap<const Binding*, const Node*> callers;
  for (const Node* statement : statements) {
    for_each_read_name(*statement, [&](const Node& name) {
      if (name.role == Role::callee) callers.emplace(name.binding, statement);
    });
  }
  for (const Node* statement : statements) {
    const auto relate = [&](Relative kind, const Node* other) {
      if (reached.contains(other)) link(*statement, kind, *other);
    };
    for_each_read_name(*statement, [&](const Node& name) {
      const bool is_variable = name.binding->form == Binding::Form::var || name.binding->is_lexical();
      if (is_variable && name.role != Role::callee)
        relate(Relative::declares, name.binding->declaration->enclosing_statement());
    });
    const auto [first, last] = callers.equal_range(name_of(own_parts(*statement).back()->enclosing_function()));
    for (auto caller = first; caller != last; ++caller) {
      relate(Relative::calls, caller->second);
      if (statement->is(Kind::return_statement)) link(*caller->second, Relative::supplies, *statement);
    }

    const auto& siblings = statement->parent->children;
    const auto place = std::ranges::find(siblings, statement);
    if (place != siblings.begin()) relate(Relative::precedes, place[-1]);
    if (place + 1 != siblings.end()) relate(Relative::follows, place[1]);
    if (!statement->is(Kind::if_statement)) continue;
    const Node& guarded = (*statement)[Role::consequence];
    for (const Node* other : guarded.is(Kind::block) ? guarded.children : std::vector{&guarded}) {
      if (other->is(Kind::expression_statement, Kind::declaration, Kind::return_statement))
        relate(Relative::is_guarded, other);
    }
  }
}

}  // namespace mbfl
