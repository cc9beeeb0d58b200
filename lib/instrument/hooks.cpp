#include "instrument/hooks.hpp"

#include <fmt/format.h>

#include "instrument/hosting.hpp"
#include "instrument/schemata.hpp"
#include "instrument/stores.hpp"
#include "mutate/operators.hpp"
#include "syntax/functions.hpp"
#include "syntax/module_interface.hpp"

namespace mbfl {
namespace {

/// In bytes. Each mutant at a hook repeats all its text, so a longer expression gets hooks in its parts.
constexpr std::size_t max_hooked_expression = 1500;
/// A statement with more is a table, and hooks would make it several times as long to compile.
constexpr std::size_t max_hooks_in_a_statement = 24;
/// In bytes. A reload repeats the text of all that it stores.
constexpr std::size_t max_reloaded_text = 3000;

/// What can stand at a node.
struct Context {
  bool can_return = false;
  bool can_await = false;
  bool can_break = false;
  bool can_continue = false;
};

Context context_of(const Node& node) {
  Context context;
  for (const Node* inner = &node; inner->parent != nullptr; inner = inner->parent) {
    const Node& outer = *inner->parent;
    if (outer.is(Kind::class_body)) break;
    if (outer.is_function()) {
      context.can_return = inner->role == Role::body;
      context.can_await = context.can_return && outer.is_async;
      break;
    }
    context.can_continue |= outer.is_loop() && inner->role == Role::body;
    context.can_break |= context.can_continue || outer.is(Kind::switch_body);
  }
  return context;
}

/// Whether its text means the same in `eval`, as far as its syntax shows.
bool can_be_evaluated(const Node& expression) {
  return !any_node(expression, [](const Node& node) {
    return node.is(Kind::jsx_element, Kind::decorator, Kind::unparsed) || node.is_super_call() ||
           (node.is(Kind::keyword_expression) && node.text != "super") ||
           (node.is(Kind::other_expression) && node.text.starts_with("yield"));
  });
}

/// The largest operands in `node` that can take a hook.
void add_operands(const Node& node, std::vector<const Node*>& operands) {
  // Tools read what a file imports from its text.
  const bool names_module =
      required_literal(node) != nullptr || (node.is(Kind::call) && node.text.starts_with("import"));
  if (names_module || node.is(Kind::enum_declaration, Kind::decorator)) return;
  if (node.is_operand() && node.text.size() <= max_hooked_expression && can_be_evaluated(node))
    return operands.push_back(&node);
  for (const Node* child : node.children) {
    if (child->statement_index < 0 && !child->is(Kind::block) && !child->is_function()) add_operands(*child, operands);
  }
}

std::string evaluation_at(const Hook& hook) {
  constexpr std::string_view evaluation = "eval(__mbfl_m.code)";
  return fmt::format(fmt::runtime(hook.can_await ? "__mbfl_m.awaits?(await {0})[0]:{0}" : "{0}"), evaluation);
}

/// Runs the injected statement, and makes the jump that it asks for.
std::string jump_at(const Hook& hook) {
  const Context context = context_of(*hook.node);
  return fmt::format("if(__mbfl_at({})&&(__mbfl_r={})){{{}{}if(__mbfl_r.jump)return __mbfl_r.value}}", hook.id,
                     evaluation_at(hook), context.can_break ? "if(__mbfl_r.jump==1)break;" : "",
                     context.can_continue ? "if(__mbfl_r.jump==2)continue;" : "");
}

bool is_exported(const Binding& binding) {
  const Node* statement = binding.declaration != nullptr ? binding.declaration->enclosing_statement() : nullptr;
  return statement != nullptr && statement->role == Role::declaration && binding.scope->is(Kind::program);
}

}  // namespace

Hooks::Hooks(const LoadedCode& loaded, std::span<const Node* const> statements) {
  std::vector<std::tuple<const Node*, int, int>> reloads;
  for (const Node* statement : statements) {
    std::vector<const Node*> operands;
    for (const Node* part : own_parts(*statement)) add_operands(*part, operands);
    const bool is_reloaded = loaded.runs_only_before_tests(*statement) && !stores_of(*statement).empty();
    std::size_t reloaded_text = 0;
    for (const Store& store : is_reloaded ? stores_affected_by(*statement) : std::vector<Store>())
      reloaded_text += store.value->text.size();
    // A hook in an async function holds an `await`, and a reload cannot.
    const bool can_reload = reloaded_text <= max_reloaded_text && !context_of(*statement).can_await;
    if (operands.size() > max_hooks_in_a_statement || (is_reloaded && !can_reload)) continue;
    const auto first = static_cast<int>(hooks_.size() + 1);
    for (const Node* operand : operands) hook_expression(*operand);
    if (is_reloaded && !operands.empty()) reloads.emplace_back(statement, first, hooks_.size());
    hook_statement(*statement);
    if (statement->parent->is(Kind::block)) hook_block(*statement->parent);
  }
  const auto instrumented = [&](const Node& node) {
    return node::instrument(node, {.in_place = true, .wrappings = &wrappings_});
  };
  for (const auto& [statement, first, last] : reloads) add_reload(*statement, first, last, instrumented, wrappings_);
  for (const auto& [node, hook] : hooks_) module_names_[node->file];
  for (const Module& module : loaded.code.modules()) {
    const SourceFile& file = *module.file;
    files_[module.path] = instrumented(file.root()) + (module_names_.contains(&file) ? definitions_for(file) : "");
  }
}

const Hook& Hooks::add(const Node& node, bool can_replace) {
  const auto id = static_cast<int>(hooks_.size() + 1);
  return hooks_[&node] = {id, &node, can_replace, context_of(node).can_await};
}

void Hooks::hook_expression(const Node& expression) {
  if (hooks_.contains(&expression)) return;
  const Hook& hook = add(expression, true);
  wrappings_[&expression] = {
      fmt::format("{}(__mbfl_at({})?{}:(", guard_before(expression), hook.id, evaluation_at(hook)), "))"};
}

void Hooks::hook_statement(const Node& statement) {
  const bool is_fixed = statement.is_embedded_location() || statement.is_directive() ||
                        statement.parent->is(Kind::labeled_statement) || is_tied_to_constructor(statement);
  if (is_fixed || !context_of(statement).can_return) return;
  const bool declares = statement.is(Kind::declaration, Kind::class_declaration, Kind::enum_declaration);
  const Hook& hook = add(statement, !declares);
  wrappings_[&statement] =
      declares ? node::Wrapping{";" + jump_at(hook) + ";", ""} : node::Wrapping{"{" + jump_at(hook) + "else{", "}}"};
}

void Hooks::hook_block(const Node& block) {
  if (hooks_.contains(&block) || block.text.size() > max_block_host || !context_of(block).can_return ||
      is_tied_to_constructor(block))
    return;
  const Hook& hook = add(block, true);
  wrappings_[&block] = block.parent->is_function()
                           ? node::Wrapping{fmt::format("if(__mbfl_at({})&&(__mbfl_r={}))return __mbfl_r.value;",
                                                        hook.id, evaluation_at(hook)),
                                            ""}
                           : node::Wrapping{"{" + jump_at(hook) + "else{", "}}"};
}

std::string Hooks::definitions_for(const SourceFile& file) {
  // An import that no expression names may be a type.
  std::vector<const Binding*>& names = module_names_[&file];
  std::string cases;
  for (const Node& node : file.nodes()) {
    const Binding* name = node.binding;
    if (name == nullptr || name->reassigned || name->declaration == &node ||
        node.parent->is(Kind::specifier, Kind::default_export, Kind::export_equals) ||
        !(name->form == Binding::Form::imported || is_exported(*name)) || std::ranges::count(names, name) > 0)
      continue;
    names.push_back(name);
    cases += fmt::format("case'{0}':return {0};", name->name);
  }
  return fmt::format(
      "var __mbfl_r;\n"
      "function __mbfl_at(hook) {{ var m = {}; return m.variant === hook && m.code && m.enterHook(); }}\n"
      "function __mbfl_read(__mbfl_name) {{ try {{ switch (__mbfl_name) {{{}}} }} catch (__mbfl_unready) {{}} }}\n",
      node::meter_in_place, cases);
}

const Hook* Hooks::hook_for(const Mutant& mutant) const {
  for (const Node* node = place_of(mutant); node != nullptr && !node->is_function(); node = node->parent) {
    const auto found = hooks_.find(node);
    if (found != hooks_.end() && (found->second.can_replace || mutant.is_insertion())) return &found->second;
    if (mutant.is_insertion()) break;
  }
  return nullptr;
}

std::vector<std::string_view> Hooks::module_names_at(const Hook& hook) const {
  std::vector<std::string_view> names;
  for (const Binding* name : module_names_.at(hook.node->file)) {
    if (hook.node->file->scopes().resolve(name->name, *hook.node) == name) names.push_back(name->name);
  }
  return names;
}

}  // namespace mbfl
