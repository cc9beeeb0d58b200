#include "engine/duktape/units.hpp"

#include <fmt/format.h>

namespace mbfl::duktape {
namespace {

std::uint32_t functions_before(const Node& function, const Node& node) {
  std::uint32_t count = 0;
  for (const Node* child : node.children) {
    if (child->begin >= function.begin) break;
    count += child->is_function() ? 1 : functions_before(function, *child);
  }
  return count;
}

bool says_use_strict(const Node& body) {
  return std::ranges::any_of(body.children, [](const Node* statement) {
    return statement->is_directive() && statement->text.substr(1).starts_with("use strict");
  });
}

}  // namespace

Bytecode compile_module(Heap& heap, const Codebase& code, std::size_t module, const std::string& lowered) {
  if (code.is_script()) return heap.compile(lowered, "0");
  const std::string& entry = module == 0 ? code.declared_entry() : "";
  return heap.compile(fmt::format("(function (exports, require, module) {{{}\n;return {}}})", lowered, entry),
                      std::to_string(module), says_use_strict(code.modules()[module].file->root()));
}

const Node& unit_around(const SourceFile& file, const Edits& edits) {
  const Node* unit = &node_around(file.root(), edits);
  const auto is_inside = [&](const Node& body) {
    return body.begin < edits.front().begin && edits.back().end < body.end;
  };
  while (unit->parent != nullptr && !(unit->is_function() && is_inside((*unit)[Role::body]))) unit = unit->parent;
  return *unit;
}

std::string as_script(const Node& function, const std::string& text) {
  const std::string lines(function.line - 1, '\n');
  if (function.is(Kind::function_declaration)) return lines + text;
  return lines + (function.is(Kind::method) ? "({" + text + "})" : "(" + text + ")");
}

bool is_strict(const Node& function, const Codebase& code) {
  if (!function.is_function()) return code.is_script() || says_use_strict(function);
  return says_use_strict(function[Role::body]) || is_strict(function.enclosing_function(), code);
}

std::vector<std::uint32_t> path_to(const Node& function, const Codebase& code) {
  if (!function.is_function()) return code.is_script() ? std::vector<std::uint32_t>() : std::vector{0U};
  std::vector<std::uint32_t> path = path_to(function.enclosing_function(), code);
  path.push_back(functions_before(function, function.enclosing_function()));
  return path;
}

}  // namespace mbfl::duktape
