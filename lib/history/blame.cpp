#include "history/blame.hpp"

#include "syntax/source_file.hpp"

namespace mbfl::history {
namespace {

const Node* first_statement_in(const Node& node) {
  if (node.statement_index >= 0) return &node;
  for (const Node* child : node.children) {
    if (const Node* found = first_statement_in(*child)) return found;
  }
  return nullptr;
}

/// The head of a function counts for its first statement, since that runs whenever it is called.
const Node* statement_holding(const Node& node) {
  const Node* statement = node.enclosing_statement();
  if (node.parent == nullptr) return nullptr;
  const Node& function = node.is_function() ? node : node.enclosing_function();
  const bool is_in_head = function.is_function() && (statement == nullptr || statement->contains(function));
  const Node* first = is_in_head ? first_statement_in(function[Role::body]) : nullptr;
  return first != nullptr ? first : statement;
}

void add_new_statements(const Node& node, const Moves& moves, Nodes& statements) {
  if (moves.moved.contains(&node)) return;
  if (node.statement_index >= 0 && std::ranges::count(statements, &node) == 0) statements.push_back(&node);
  for (const Node* child : node.children) add_new_statements(*child, moves, statements);
}

Nodes statements_beside(const Node& place, std::uint32_t offset) {
  Nodes statements;
  const Nodes& items = place.parent->children;
  const auto next = std::ranges::find_if(items, [&](const Node* item) { return item->begin >= offset; });
  if (next != items.end() && (*next)->statement_index >= 0) statements.push_back(*next);
  if (next != items.begin() && next[-1]->statement_index >= 0) statements.push_back(next[-1]);
  return statements;
}

}  // namespace

Nodes statements_changed_by(const Difference& difference, const Moves& moves) {
  const Node& place = *difference.place;
  const bool restores_line = difference.present == nullptr && difference.past != nullptr && place.parent != nullptr &&
                             place.parent->is_statement_list() && difference.past->role != Role::alternative;
  const bool restores_item = difference.present == nullptr && difference.past != nullptr && place.is_function();
  Nodes statements = restores_line ? statements_beside(place, difference.undo.begin) : Nodes();
  const Node* holder = restores_item ? place.enclosing_statement() : statement_holding(place);
  // Statements in the place of a block or a whole `else` say more than the `if` around them.
  const Node* first = difference.present != nullptr && is_branch_body(place) ? first_statement_in(place) : nullptr;
  if (first != nullptr) statements.push_back(first);
  if (holder != nullptr && holder != first && (statements.empty() || first != nullptr)) statements.push_back(holder);
  if (difference.present != nullptr) add_new_statements(*difference.present, moves, statements);
  return statements;
}

Nodes statements_changed_by(const Edit& edit, const SourceFile& file) {
  const bool only_restores = edit.begin == edit.end;
  Nodes statements;
  const int first = file.line_of(edit.begin) - (only_restores ? 1 : 0);
  for (int line = std::max(first, 1); line <= file.line_of(only_restores ? edit.end : edit.end - 1); ++line) {
    const Node* statement = file.statement_at(line);
    if (statement != nullptr && std::ranges::count(statements, statement) == 0) statements.push_back(statement);
  }
  return statements;
}

Nodes new_statements_in(const Node& tree, const Moves& moves) {
  Nodes statements;
  add_new_statements(tree, moves, statements);
  return statements;
}

}  // namespace mbfl::history
