#include "testbench/generated/inputs/solver/tracing.hpp"

#include <fmt/format.h>

#include "base/embedded.hpp"

namespace mbfl {
namespace {

bool is_access(const Node& node) { return node.bare().is(Kind::member, Kind::subscript); }

class Tracing {
 public:
  /// `runtime` is the name by which the program knows the runtime's hooks.
  explicit Tracing(std::string runtime) : runtime_(std::move(runtime)) {}

  /// With as many line breaks as the node had.
  [[nodiscard]] std::string text_of(const Node& node) const {
    std::string text = wrapped(node, replaced(node));
    const auto lost = std::ranges::count(node.text, '\n') - std::ranges::count(text, '\n');
    // They go inside the last parenthesis, where they cannot end a statement.
    if (lost > 0) text.insert(text.size() - (text.ends_with(')') ? 1 : 0), lost, '\n');
    return text;
  }

 private:
  template <typename... Arguments>
  [[nodiscard]] std::string hook(std::string_view name, const Arguments&... arguments) const {
    return fmt::format(" {}.{}({})", runtime_, name,
                       fmt::join(std::array<std::string, sizeof...(arguments)>{fmt::to_string(arguments)...}, ", "));
  }

  [[nodiscard]] std::string copied(const Node& node, std::size_t from) const {
    std::string text;
    for (const Node* child : node.children) {
      text.append(node.text.substr(from - node.begin, child->begin - from)).append(text_of(*child));
      from = child->end;
    }
    return text.append(node.text.substr(from - node.begin));
  }

  [[nodiscard]] std::string listed(const Node* list) const {
    std::vector<std::string> texts;
    for (const Node* item : list != nullptr ? list->children : std::vector<const Node*>())
      texts.push_back(text_of(*item));
    return fmt::format("{}", fmt::join(texts, ", "));
  }

  /// The object and the key of an access.
  [[nodiscard]] std::string place(const Node& access) const {
    const Node& node = access.bare();
    return text_of(node[Role::object]) + ", " +
           (node.is(Kind::member) ? fmt::format("'{}'", node[Role::property].text) : text_of(node[Role::index]));
  }

  [[nodiscard]] std::string reference(const Node& access) const { return hook("ref", access.bare().id, place(access)); }

  [[nodiscard]] std::string update(const Node& node, std::string_view op, const Node& target,
                                   const std::string& rest) const {
    if (is_access(target)) return hook("update", node.id, fmt::format("'{}'", op), reference(target) + rest);
    return fmt::format(" {0} ={1}", target.bare().text,
                       hook("op", node.id, fmt::format("'{}', {}{}", op, target.bare().text, rest)));
  }

  [[nodiscard]] std::string unary(const Node& node) const {
    const Node& operand = node[Role::argument];
    const bool may_not_exist = node.op == "typeof" && operand.bare().is(Kind::identifier);
    return hook("op", node.id, fmt::format("'{}'", node.op),
                node.op == "delete" && is_access(operand) ? place(operand)
                : may_not_exist ? fmt::format("typeof {0} === 'undefined' ? void 0 : {0}", operand.bare().text)
                                : text_of(operand));
  }

  [[nodiscard]] std::string binary(const Node& node) const {
    const std::string left = text_of(node[Role::left]);
    const std::string right = text_of(node[Role::right]);
    if (!node.is_logical()) return hook("op", node.id, fmt::format("'{}'", node.op), left, right);
    const std::string tested = hook("tested");
    return fmt::format("{} ? {} : {}", hook("test", node.id, left), node.op == "&&" ? right : tested,
                       node.op == "&&" ? tested : right);
  }

  [[nodiscard]] std::string assignment(const Node& node) const {
    const Node& target = node[Role::left];
    if (node.op != "=")
      return update(node, node.op.substr(0, node.op.size() - 1), target, ", " + text_of(node[Role::right]));
    return is_access(target) ? hook("set", node.id, place(target), text_of(node[Role::right]))
                             : copied(node, node.begin);
  }

  [[nodiscard]] std::string body(const Node& block) const {
    std::string text = "{";
    for (int index = 0; const Node* name : (*block.parent)[Role::parameters].children)
      text += fmt::format(" {} ={};", name->text, hook("param", index++, name->text));
    return text + copied(block, block.begin + 1);
  }

  /// What stands for the node itself.
  [[nodiscard]] std::string replaced(const Node& node) const {
    switch (node.kind) {
      case Kind::unary: return unary(node);
      case Kind::binary: return binary(node);
      case Kind::assignment: return assignment(node);
      case Kind::update: {
        const std::string prefix = update(node, node.op, node[Role::argument], "");
        return node.text.starts_with(node.op) ? prefix : hook("before", prefix);
      }
      case Kind::member:
      case Kind::subscript: return node.is_target() ? copied(node, node.begin) : hook("get", node.id, place(node));
      case Kind::call: {
        const Node& callee = node[Role::callee];
        return hook("call", node.id, is_access(callee) ? reference(callee) : text_of(callee),
                    "[" + listed(node.find(Role::arguments)) + "]");
      }
      case Kind::construction:
        return hook("construct", text_of(node[Role::callee]), "[" + listed(node.find(Role::arguments)) + "]");
      case Kind::array:
      case Kind::object: return hook("literal", copied(node, node.begin));
      case Kind::sequence: return hook("last", listed(&node));
      case Kind::block: return node.parent->is_function() ? body(node) : copied(node, node.begin);
      case Kind::program: return copied(node, node.text.starts_with("#!") ? node.text.find('\n') : 0);
      default: return copied(node, node.begin);
    }
  }

  /// What goes around it because of where it stands.
  [[nodiscard]] std::string wrapped(const Node& node, const std::string& inner) const {
    if (!node.is_expression()) return inner;
    const Node& parent = *node.parent;
    // Each case becomes a test of its own, of which the first that is true is taken.
    if (parent.is(Kind::switch_statement)) return fmt::format("{}.switched = {}, true", runtime_, inner);
    if (parent.is(Kind::switch_case))
      return hook("test", parent.id, hook("op", node.id, "'==='", runtime_ + ".switched", inner));
    if (!parent.is_logical() && condition_at(parent) == &node)
      return hook(parent.is(Kind::for_each_loop) ? "items" : "test", parent.id, inner);
    if (parent.is(Kind::return_statement)) return hook("result", inner);
    const bool is_concrete = parent.is(Kind::throw_statement, Kind::computed_key) ||
                             (parent.is(Kind::for_each_loop) && node.role == Role::right);
    return is_concrete ? hook("value", inner) : inner;
  }

  std::string runtime_;
};

}  // namespace

const Node* condition_at(const Node& site) {
  if (site.is(Kind::switch_case)) return site.find(Role::value);
  if (site.is_logical()) return site.find(Role::left);
  if (site.is(Kind::for_each_loop)) return site.op == "of" ? site.find(Role::right) : nullptr;
  return site.find(Role::condition);
}

std::string tracing_script(const Codebase& code) {
  std::string runtime = "$";
  while (std::ranges::count(code.main_file().nodes(), runtime, &Node::text) > 0) runtime += '$';
  std::string script = fmt::format("function $program({}) {{ {}\nreturn {}; }}\n", runtime,
                                   Tracing(runtime).text_of(code.main_file().root()), code.declared_entry());
  for (const EmbeddedFile& file : embedded_tracer()) script.append(file.text);
  return script;
}

}  // namespace mbfl
