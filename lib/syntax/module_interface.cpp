#include "syntax/module_interface.hpp"

#include <span>

#include "syntax/literal.hpp"

namespace mbfl {
namespace {

std::string name_in(const Node& name) { return name.is(Kind::string) ? string_value(name) : std::string(name.text); }

const Node* literal_argument(const Node& call) {
  const auto& arguments = call[Role::arguments].children;
  return !arguments.empty() && arguments.front()->is(Kind::string) ? arguments.front() : nullptr;
}

void add_declared_exports(const Node& statement, std::vector<Export>& exports) {
  for (const Binding* binding : declared_by(statement))
    exports.push_back(
        {statement.keyword == "default" ? "default" : std::string(binding->name), binding->declaration, {}});
}

void add_listed_exports(const Node& statement, const std::string& source, std::vector<Export>& exports) {
  if (statement.keyword == "*") exports.push_back({"*", nullptr, {source, "*"}});
  walk(statement, [&](const Node& node) {
    if (!node.is(Kind::specifier, Kind::namespace_specifier)) return;
    const Node* own = node.children.empty() ? nullptr : node.children.front();
    const std::string name = own == nullptr ? "default" : name_in(*node.children.back());
    const std::string theirs = node.is(Kind::namespace_specifier) ? "*" : own == nullptr ? "default" : name_in(*own);
    const bool is_type = source.empty() && own != nullptr && own->binding == nullptr && node.file->is_typescript();
    if (!is_type) exports.push_back({name, source.empty() ? own : nullptr, {source, theirs}});
  });
}

bool is_require(const Node& name) {
  if (name.text != "require" || name.binding == nullptr) return name.text == "require";
  const Node* value = name.binding->declaration->parent->find(Role::value);
  return value != nullptr && value->is(Kind::call) && (*value)[Role::callee].text.ends_with("createRequire");
}

/// For `require(__dirname + '/a')` or `require(path.join(__dirname, 'a'))`, "./a". Otherwise empty.
std::string path_beside(const Node& node) {
  if (!node.is(Kind::call) || !is_require(node[Role::callee]) || node[Role::arguments].children.empty()) return {};
  const Node& argument = *node[Role::arguments].children.front();
  const auto& parts = argument.is(Kind::call) ? argument[Role::arguments].children : argument.children;
  if (parts.size() < 2 || parts.front()->text != "__dirname") return {};
  std::string path = ".";
  for (const Node* part : std::span(parts).subspan(1)) {
    if (!part->is(Kind::string)) return {};
    path += "/" + string_value(*part);
  }
  return path;
}

/// TypeScript drops an import whose names are all unused or types.
bool is_elided(const Node& statement) {
  const auto is_needed = [](const Node& name) {
    return name.binding != nullptr && name.binding->declaration == &name && !name.binding->is_elided();
  };
  return statement.file->is_typescript() && statement.children.front()->is(Kind::import_clause) &&
         !any_node(statement, is_needed);
}

bool awaits(const Node& node) { return node.is_async && !node.is_function(); }

}  // namespace

std::vector<const Binding*> declared_by(const Node& statement) {
  std::vector<const Binding*> declared;
  for (const Binding& binding : statement.file->scopes().all()) {
    if ((binding.scope == statement.parent || binding.scope->is(Kind::program)) &&
        statement.contains(*binding.declaration))
      declared.push_back(&binding);
  }
  return declared;
}

ForeignName origin_of(const Binding& imported) {
  const Node& holder = *imported.declaration->parent;
  const Node* statement = &holder;
  while (!statement->is(Kind::import_statement)) statement = statement->parent;
  const std::string source = string_value((*statement)[Role::source]);
  if (holder.is(Kind::specifier))
    return {source, holder.children.front()->role == Role::name ? name_in(*holder.children.front()) : "default"};
  return {source, holder.is(Kind::import_clause) ? "default" : "*"};
}

const Node* required_literal(const Node& node) {
  return node.is(Kind::call) && is_require(node[Role::callee]) ? literal_argument(node) : nullptr;
}

ModuleInterface::ModuleInterface(const SourceFile& file) {
  for (const Node* statement : file.root().children) {
    if (!statement->is(Kind::import_statement, Kind::export_statement, Kind::default_export)) continue;
    has_module_syntax = true;
    if (statement->is(Kind::import_statement) && is_elided(*statement)) continue;
    const Node* literal = statement->find(Role::source);
    const std::string source = literal != nullptr ? string_value(*literal) : "";
    if (literal != nullptr) requests.push_back({source, false, true});
    if (statement->is(Kind::import_statement)) continue;
    if (statement->is(Kind::default_export)) {
      exports.push_back({"default", statement, {}});
    } else if (statement->find(Role::declaration) != nullptr) {
      add_declared_exports(*statement, exports);
    } else {
      add_listed_exports(*statement, source, exports);
    }
  }
  for (const Node& node : file.nodes()) {
    const bool is_global = node.is(Kind::identifier) && node.binding == nullptr;
    uses_commonjs |= is_global && (node.text == "require" || node.text == "module" || node.text == "exports");
    const bool requires_module = node.is(Kind::import_equals) && node.children.back()->is(Kind::string);
    uses_commonjs |= requires_module || node.is(Kind::export_equals);
    if (requires_module) requests.push_back({string_value(*node.children.back()), true});
    awaits_at_top_level |= awaits(node) && !node.enclosing_function().is_function();
    has_module_syntax |= node.is(Kind::keyword_expression) && node.text == "import.meta";
    if (const Node* literal = required_literal(node)) requests.push_back({string_value(*literal), true});
    if (std::string path = path_beside(node); !path.empty()) requests.push_back({std::move(path), true});
    if (!node.is(Kind::call) || node[Role::callee].text != "import") continue;
    if (const Node* literal = literal_argument(node)) requests.push_back({string_value(*literal)});
  }
}

}  // namespace mbfl
