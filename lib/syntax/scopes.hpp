#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "syntax/node.hpp"

namespace mbfl {

/// A declared name.
struct Binding {
  enum class Form { parameter, var, let, constant, function, imported };

  std::string_view name;
  Form form = Form::var;
  const Node* declaration = nullptr;  ///< The name where it is first declared.
  const Node* scope = nullptr;
  const Node* function = nullptr;  ///< The function or program that it belongs to.
  std::uint32_t ready = 0;         ///< The offset from which it has its value.
  bool is_used = false;            ///< Code refers to it, not counting types.
  bool reassigned = false;
  bool captured = false;             ///< A nested function refers to it.
  bool assigned_by_closure = false;  ///< A nested function assigns to it.

  [[nodiscard]] bool is_lexical() const { return form == Form::let || form == Form::constant; }
  /// Whether it is an import that TypeScript drops. It may well name a type.
  [[nodiscard]] bool is_elided() const;
};

/// The names of one file.
class Scopes {
 public:
  /// Sets `Node::binding` on each name. Throws `Error` if one is declared twice.
  /// A name that the nodes do not declare means what it does at `outer`, if that is given.
  Scopes(std::deque<Node>& nodes, const Node* outer);

  /// What `name` means at `place`, or null.
  [[nodiscard]] const Binding* resolve(std::string_view name, const Node& place) const { return look_up(name, place); }
  /// Every binding that a value can be read from at `place`, innermost first.
  [[nodiscard]] std::vector<const Binding*> visible_at(const Node& place) const;
  [[nodiscard]] const std::deque<Binding>& all() const { return bindings_; }

 private:
  void note_possible_uses(const Node& unparsed);
  void declare_names_of(const Node& node);
  void declare_variables(const Node& declaration, const Node& names, std::uint32_t ready);
  void declare(const Node& names, Binding::Form form, const Node& scope, std::uint32_t ready);
  [[nodiscard]] Binding* look_up(std::string_view name, const Node& place) const;

  std::deque<Binding> bindings_;
  std::unordered_map<const Node*, std::map<std::string_view, Binding*>> by_scope_;
};

}  // namespace mbfl
