#include "instrument/injection.hpp"

#include <fmt/format.h>

#include "base/fields.hpp"
#include "base/tokens.hpp"
#include "base/unicode.hpp"
#include "instrument/effects.hpp"
#include "instrument/hosting.hpp"
#include "instrument/schemata.hpp"
#include "mbfl/error.hpp"

namespace mbfl {
namespace {

constexpr std::string_view site_mark = "__mbfl_site";

std::string_view untyped(const Node& node) { return node.file->without_types().substr(node.begin, node.text.size()); }

/// `text` stands for `node`. It loses its types, and its loops count their steps. Throws `Error` at a syntax error.
std::string runnable(const Node& node, std::string text) {
  const bool has_types = untyped(node) != node.text;
  if (node.is_expression() && (has_types || may_loop(text))) text = "(" + text + "\n)";
  if (has_types) text = fragment_for(node, std::move(text)).without_types();
  if (may_loop(text)) text = node::instrument(fragment_for(node, std::move(text)).root(), {.in_place = true});
  return text;
}

/// Mutants that differ in value often agree on the comparison or the field that the value leads to.
const Node& site_around(const Node& host, const Node& hooked) {
  const Node* site = &host;
  for (const Node* node = &host; node != &hooked && node->parent->statement_index < 0;) {
    node = node->parent;
    const bool only_computes =
        node->is(Kind::binary, Kind::unary, Kind::parenthesized, Kind::type_assertion, Kind::ternary, Kind::member,
                 Kind::subscript, Kind::arguments) ||
        (node->is(Kind::call) && !may_have_effects(std::string((*node)[Role::callee].text) + "()"));
    if (!only_computes) break;
    if (node->is_operand()) site = node;
  }
  return *site;
}

/// The outermost calls in `node` that may have effects.
void add_calls(const Node& node, std::vector<std::string>& calls) {
  const bool is_call = node.is(Kind::call, Kind::construction) && node.is_operand();
  if (is_call && may_have_effects(untyped(node)) && node.text.find("await") == std::string_view::npos) {
    if (!may_loop(node.text)) calls.emplace_back(untyped(node));
  } else if (!node.is_definition()) {
    for (const Node* child : node.children) add_calls(*child, calls);
  }
}

/// With `__mbfl_call(i)` in the place of each `calls[i]`.
std::string with_shared_calls(std::string text, const std::vector<std::string>& calls) {
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const std::string stand_in = fmt::format("__mbfl_call({})", i);
    for (auto at = text.find(calls[i]); at != std::string::npos; at = text.find(calls[i], at + 1)) {
      if (at == 0 || !(is_word_byte(text[at - 1]) || text[at - 1] == '.' || text[at - 1] == '$'))
        text.replace(at, calls[i].size(), stand_in);
    }
  }
  return text;
}

}  // namespace

Injection Injector::prepare(const Mutant& mutant) {
  const Hook* hook = hooks_.hook_for(mutant);
  if (hook == nullptr) return {};
  try {
    if (Injection shared = at_site(mutant, *hook); shared.experiment) return shared;
    std::string text = variant_text(mutant, *hook->node);
    if (Injection shared = as_guard(mutant, *hook, text); shared.experiment) return shared;
    return alone(mutant, *hook, std::move(text));
  } catch (const Error&) {
    return {};
  }
}

Injection Injector::at_site(const Mutant& mutant, const Hook& hook) {
  const Node& host = *place_of(mutant);
  if (!host.is_expression()) return {};
  const Node& site = site_around(host, *hook.node);
  auto [entry, is_new] = by_site_.try_emplace(&site);
  if (is_new) {
    Experiment experiment{.hook = &hook, .original = {}, .is_condition = site.is_condition()};
    add_calls(site, experiment.calls);
    experiment.original = with_shared_calls(std::string(untyped(site)), experiment.calls);
    const Edits marking{Edit::replacing(site, fmt::format(" {} ", site_mark))};
    experiment.frame = runnable(*hook.node, edited_text(*hook.node, marking));
    if (!may_have_effects(experiment.original)) entry->second = std::make_shared<Experiment>(std::move(experiment));
  }
  if (!entry->second) return {};
  std::string text = with_shared_calls(runnable(site, edited_text(site, mutant.edits)), entry->second->calls);
  return may_have_effects(text) ? Injection() : Injection{entry->second, std::move(text)};
}

/// Guards that do the same differ only in their conditions.
Injection Injector::as_guard(const Mutant& mutant, const Hook& hook, std::string_view text) {
  const bool only_guards = mutant.is_insertion() || text.ends_with(hook.node->text);
  const Pieces groups = only_guards && text.starts_with("if (") ? bracket_groups_of(text) : Pieces();
  if (groups.empty() || may_have_effects(groups.front())) return {};
  const std::string_view action = text.substr(offset_in(text, groups.front()) + groups.front().size());
  if (!mutant.is_insertion() && action.substr(1) != hook.node->text) return {};
  const std::string frame = fmt::format("if ({}){}", site_mark, action);
  auto& experiment = by_frame_[{&hook, mutant.is_insertion(), frame}];
  if (!experiment)
    experiment = std::make_shared<Experiment>(Experiment{
        &hook, mutant.is_insertion(), mutant.is_insertion() ? "false" : "true", runnable(*hook.node, frame), {}, true});
  return {experiment, std::string(groups.front())};
}

Injection Injector::alone(const Mutant& mutant, const Hook& hook, std::string text) {
  auto& experiment = by_frame_[{&hook, mutant.is_insertion(), ""}];
  if (!experiment)
    experiment = std::make_shared<Experiment>(Experiment{
        &hook, mutant.is_insertion(), mutant.is_insertion() ? "" : runnable(*hook.node, std::string(hook.node->text))});
  return {experiment, runnable(*hook.node, std::move(text))};
}

Value experiments_for(std::span<const Injection* const> injections, const Hooks& hooks) {
  std::vector<std::vector<std::size_t>> groups;
  std::map<const Experiment*, std::size_t> group_of;
  for (std::size_t i = 0; i < injections.size(); ++i) {
    if (injections[i] == nullptr) continue;
    const auto [entry, is_new] = group_of.emplace(injections[i]->experiment.get(), groups.size());
    (is_new ? groups.emplace_back() : groups[entry->second]).push_back(i);
  }
  return array_of(groups, [&](const std::vector<std::size_t>& members) {
    const Experiment& experiment = *injections[members.front()]->experiment;
    const Hook& hook = *experiment.hook;
    const char* form = experiment.is_insertion ? "insertion" : hook.node->is_expression() ? "expression" : "statement";
    return Value::object({{"hook", value_of(hook.id)},
                          {"form", value_of(form)},
                          {"canAwait", value_of(hook.can_await)},
                          {"names", value_of(hooks.module_names_at(hook))},
                          {"original", value_of(experiment.original)},
                          {"frame", value_of(experiment.frame)},
                          {"calls", value_of(experiment.calls)},
                          {"isCondition", value_of(experiment.is_condition)},
                          {"texts", array_of(members, [&](std::size_t i) { return value_of(injections[i]->text); })},
                          {"variants", array_of(members, [](std::size_t i) { return value_of(i + 1); })}});
  });
}

}  // namespace mbfl
