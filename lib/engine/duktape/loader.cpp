#include "engine/duktape/loader.hpp"

#include "base/fields.hpp"
#include "engine/duktape/lowering.hpp"
#include "engine/duktape/units.hpp"
#include "engine/duktape/values.hpp"
#include "mbfl/error.hpp"

namespace mbfl::duktape {
namespace {

/// Where the scripts of a program with top-level code wait, since that code is part of each run.
constexpr const char* scripts_global = "__mbfl_scripts";
/// Compiling is charged in steps, so that budgets of work cover it.
constexpr Steps work_per_compiled_byte = 5;

/// What builtins/modules.js needs to know.
Value plan_of(const Codebase& code) {
  Value links = Value::array();
  for (const Module& module : code.modules()) {
    Value& own = links.items.emplace_back(Value::object());
    for (const Link& link : module.links) {
      if (const auto* other = std::get_if<std::size_t>(&link.target)) own.set(link.specifier, value_of(*other));
    }
  }
  Value plan = Value::object();
  plan.set("links", std::move(links));
  plan.set("entry", Value::string(code.entry()));
  return plan;
}

/// The top-level function declaration that holds `node`, or else the file's root.
const Node& top_level_around(const Node& node) {
  const bool is_it = node.parent == nullptr || (node.is(Kind::function_declaration) && node.parent->is(Kind::program));
  return is_it ? node : top_level_around(*node.parent);
}

/// What is compiled anew for those edits.
const Node& unit_for(const SourceFile& file, const Edits& edits, const Codebase& code) {
  return code.is_plain() ? top_level_around(node_around(file.root(), edits)) : unit_around(file, edits);
}

}  // namespace

/// Saves in `snapshot` what `actions` make of the original heap.
template <typename Actions>
bool Loader::prepare(Arena::Snapshot& snapshot, const Actions& actions) {
  heap_.arena().restore(original_);
  if (heap_.protect(full_step_limit, [&](duk_context* /*context*/) { actions(); }) != Heap::Exit::finished)
    return false;
  heap_.arena().save(snapshot);
  return true;
}

void Loader::evaluate(const Bytecode& script) {
  heap_.load(script);
  duk_call(heap_.context(), 0);
}

/// A plain program's functions are declared once and for all.
void Loader::install(std::size_t module, const Bytecode& script) {
  if (code_.is_plain()) return evaluate(script);
  duk_get_global_string(heap_.context(), scripts_global);
  heap_.load(script);
  duk_put_prop_index(heap_.context(), -2, module);
  duk_pop(heap_.context());
}

void Loader::push_script(std::size_t module) {
  duk_get_global_string(heap_.context(), scripts_global);
  duk_get_prop_index(heap_.context(), -1, module);
}

/// Compiling leaves garbage, and a snapshot is copied for every run, so the code comes in as bytecode.
bool Loader::replace(const Node& unit, const std::string& lowered, const Bytecode& helpers) {
  const std::size_t module = code_.index_of(*unit.file);
  change_work_ = code_.is_plain() ? 0 : work_per_compiled_byte * std::ssize(unit.text);
  heap_.arena().restore(original_);
  const Bytecode script = unit.is_function() ? heap_.compile(lowered, std::to_string(module), is_strict(unit, code_))
                                             : compile_module(heap_, code_, module, lowered);
  const bool is_grafted = !code_.is_plain() && unit.is_function();
  const std::vector<std::uint32_t> path = is_grafted ? path_to(unit, code_) : std::vector<std::uint32_t>();
  return !script.empty() && prepare(changed_, [&] {
    if (!helpers.empty()) evaluate(helpers);
    if (!is_grafted) return install(module, script);
    push_script(module);
    heap_.load(script);
    mbfl_graft(heap_.context(), path.data(), path.size());
  });
}

void Loader::load_original(const Compiled& compiled) {
  const Value plan = plan_of(code_);
  std::string scratch;
  heap_.protect(full_step_limit, [&](duk_context* context) {
    duk_push_array(context);
    duk_put_global_string(context, scripts_global);
    if (code_.is_script()) return;
    push_value(context, plan, scratch);
    duk_put_global_string(context, "__mbfl_plan");
    heap_.load(compiled.entry_chooser);
    duk_call(context, 0);
    duk_put_global_string(context, "__mbfl_choose_entry");
  });
  heap_.protect(full_step_limit, [&](duk_context* /*context*/) {
    for (std::size_t i = 0; i < compiled.modules.size(); ++i) install(i, compiled.modules[i]);
  });
  heap_.seal();
  heap_.arena().save(original_);
}

bool Loader::load_observed() {
  if (!observed_.bytes.empty()) return true;
  std::vector<std::pair<std::size_t, Bytecode>> scripts;
  for (const SourceFile* file : code_.ranked_files()) {
    const std::size_t module = code_.index_of(*file);
    heap_.arena().restore(original_);
    scripts.emplace_back(module, compile_module(heap_, code_, module, lower(file->root(), {.observation = true})));
    if (scripts.back().second.empty()) return false;
  }
  return prepare(observed_, [&] {
    for (const auto& [module, script] : scripts) install(module, script);
  });
}

bool Loader::load_changed(const SourceFile& file, const Edits& edits) {
  change_work_ = 0;
  try {
    const Node& unit = unit_for(file, edits, code_);
    const std::string text = edited_text(unit, edits);
    return replace(unit, lower(fragment_for(unit, unit.is_function() ? as_script(unit, text) : text).root()));
  } catch (const Error&) {
    return false;
  }
}

bool Loader::load_changed(const Schema& schema) {
  change_work_ = 0;
  const Node& site = *schema.front().node;
  const Node& unit = unit_for(*site.file, {Edit::replacing(site, "")}, code_);
  try {
    heap_.arena().restore(original_);
    const Bytecode variants = heap_.compile(lower_variants(schema), std::to_string(code_.index_of(*unit.file)),
                                            is_strict(site.enclosing_function(), code_));
    const std::string text = lower(unit, {.schema = &schema});
    return !variants.empty() && replace(unit, unit.is_function() ? as_script(unit, text) : text, variants);
  } catch (const Error&) {
    return false;
  }
}

void Loader::push_entry(duk_context* context) {
  if (!code_.is_script()) {
    duk_get_global_string(context, "__mbfl_start");
    return duk_call(context, 0);
  }
  if (!code_.is_plain()) {
    push_script(0);
    duk_call(context, 0);
  }
  duk_get_global_string(context, code_.declared_entry().c_str());
}

}  // namespace mbfl::duktape
