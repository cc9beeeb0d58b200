#include "engine/duktape/session.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "engine/authority.hpp"
#include "engine/duktape/builtins.hpp"
#include "engine/duktape/lowering.hpp"
#include "engine/duktape/race.hpp"
#include "engine/duktape/support.hpp"
#include "engine/duktape/values.hpp"
#include "mbfl/error.hpp"
#include "value/inspect.hpp"

namespace mbfl::duktape {
namespace {

/// Where a program with top-level code waits, since that code is part of each run.
constexpr const char* loader_global = "__mbfl_load";

using Branches = std::array<std::uint8_t, MBFL_BRANCH_SLOTS>;

std::vector<std::uint32_t> features_of(const Branches& branches) {
  constexpr std::array<std::uint8_t, 8> untaken{};
  std::vector<std::uint32_t> features;
  for (std::uint32_t group = 0; group < branches.size(); group += untaken.size()) {
    if (std::memcmp(&branches.at(group), untaken.data(), untaken.size()) == 0) continue;
    for (std::uint32_t branch = group; branch < group + untaken.size(); ++branch) {
      const unsigned count = branches.at(branch);
      if (count > 0)
        features.push_back(branch * 8 + (count <= 3 ? count : std::min<unsigned>(std::bit_width(count) + 1, 6)));
    }
  }
  return features;
}

class DuktapeSession final : public Session {
 public:
  DuktapeSession(const Compiled& compiled, const Deadline& deadline)
      : code_(compiled.code), heap_(deadline), hits_(code_.main_file().statements().size()) {
    heap_.client = this;
    heap_.meter().hits = hits_.data();
    install_builtins(heap_, compiled.builtins);
    heap_.protect(full_step_limit, [](duk_context* context) {
      duk_push_global_object(context);
      define_native(context, site_function, evaluate_site, DUK_VARARGS);
      define_native(context, observe_function, record_value, 2);
    });
    heap_.arena().save(original_);
    define(compiled.program, original_);
  }

  Run run(const Value& input, Steps limit, Coverage* coverage) override {
    if (coverage == nullptr) return execute(original_, input, limit, 0);
    std::ranges::fill(hits_, 0);
    Branches branches{};
    Run run = execute(original_, input, limit, 0, branches.data());
    *coverage = {hits_, features_of(branches)};
    return run;
  }

  void observe(const Value& input, Steps limit, Observations& observations) override {
    if (observed_.empty() && !compile(lower(code_.main_file().root(), {.observation = true}), observed_)) return;
    observations_ = &observations;
    execute(observed_, input, limit, 0);
  }

  bool change(const Edits& edits) override {
    const Node& root = code_.main_file().root();
    // A plain program's functions can be declared again one by one.
    std::string source = code_.is_plain() ? "" : edited_text(root, edits);
    for (const Node* function : root.children) {
      const auto touches = [&](const Edit& edit) { return function->begin <= edit.begin && edit.end <= function->end; };
      if (code_.is_plain() && std::ranges::any_of(edits, touches)) source += edited_text(*function, edits) + "\n";
    }
    try {
      return compile(lower(SourceFile("mutant", {std::move(source)}).root()), changed_);
    } catch (const Error&) {
      return false;
    }
  }

  bool change(const Schema& schema) override {
    const Node* unit = schema.site;
    while (unit->parent != nullptr && !(code_.is_plain() && unit->parent->is(Kind::program))) unit = unit->parent;
    truth_only_ = schema.site->is_condition();
    try {
      return compile(lower(*unit, {.schema = &schema}) + "\n" + lower_variants(schema), changed_);
    } catch (const Error&) {
      return false;
    }
  }

  Run run_changed(const Value& input, Steps limit, int variant, std::span<Follower> followers) override {
    race_.start(variant, followers, truth_only_);
    Run run = execute(changed_, input, limit, variant);
    const bool spoiled = race_.spoiled();
    race_.finish(run, limit);
    return spoiled ? run_changed(input, limit, variant, {}) : run;
  }

 private:
  static DuktapeSession& of(duk_context* context) { return *static_cast<DuktapeSession*>(Heap::of(context).client); }

  static duk_ret_t evaluate_site(duk_context* context) {
    DuktapeSession& session = of(context);
    return session.race_.evaluate(session.heap_);
  }

  static duk_ret_t record_value(duk_context* context) {
    Observations* observations = of(context).observations_;
    const duk_uint_t node = duk_get_uint(context, 0);
    if (observations != nullptr && node < observations->size())
      record(mbfl_view_stack(context, 1), (*observations)[node]);
    return 1;
  }

  /// Compiling leaves garbage, and a snapshot is copied for every run, so the code comes in as bytecode.
  bool compile(const std::string& source, Arena::Snapshot& snapshot) {
    heap_.arena().restore(original_);
    const Bytecode script = heap_.compile(source);
    return !script.empty() && define(script, snapshot);
  }

  bool define(const Bytecode& script, Arena::Snapshot& snapshot) {
    heap_.arena().restore(original_);
    const auto exit = heap_.protect(full_step_limit, [&](duk_context* context) {
      heap_.load(script);
      code_.is_plain() ? duk_call(context, 0) : void(duk_put_global_string(context, loader_global));
    });
    if (exit == Heap::Exit::finished) heap_.arena().save(snapshot);
    return exit == Heap::Exit::finished;
  }

  Run execute(const Arena::Snapshot& start, const Value& input, Steps limit, int variant,
              std::uint8_t* branches = nullptr) {
    heap_.arena().restore(start);
    heap_.meter().branches = branches;
    const auto exit = heap_.protect(limit, [&](duk_context* context) {
      if (variant != 0) {
        duk_push_int(context, variant);
        duk_put_global_lstring(context, variant_global.data(), variant_global.size());
      }
      if (!code_.is_plain()) {
        duk_get_global_string(context, loader_global);
        duk_call(context, 0);
      }
      duk_get_global_string(context, code_.entry().c_str());
      duk_require_stack(context, static_cast<duk_idx_t>(input.items.size()));
      for (const Value& argument : input.items) push_value(context, argument, scratch_);
      duk_call(context, static_cast<duk_idx_t>(input.items.size()));
    });
    heap_.meter().branches = nullptr;
    return outcome(exit, limit);
  }

  Run outcome(Heap::Exit exit, Steps limit) {
    const Run timeout{std::string(timeout_output), Ending::timeout, limit};
    if (exit == Heap::Exit::exhausted) return timeout;
    if (exit == Heap::Exit::unsupported) {
      return {unsupported_message(heap_.unsupported()), Ending::unsupported, heap_.meter().steps,
              heap_.unsupported_line()};
    }
    const bool threw = exit == Heap::Exit::threw;
    Run run{threw ? "throw: " : "", threw ? Ending::threw : Ending::returned, heap_.meter().steps};
    const mbfl_view result = mbfl_view_stack(heap_.context(), -1);
    if (heap_.meter().overflowed != 0) run.ending = Ending::overflowed;
    if (threw && result.kind == MBFL_ERROR) {
      run.output += error_text(result);
      run.error_line = static_cast<int>(mbfl_view_property(result.pointer, "lineNumber").number);
      return run;
    }
    Steps left = limit - run.steps;
    const auto value = read_value(result, left);
    if (!value) return timeout;
    run.output += inspect(*value);
    run.steps = limit - left;
    return run;
  }

  const Codebase& code_;
  Heap heap_;
  Arena::Snapshot original_;
  Arena::Snapshot observed_;
  Arena::Snapshot changed_;
  std::vector<std::uint32_t> hits_;
  Observations* observations_ = nullptr;
  Race race_;
  bool truth_only_ = false;
  std::string scratch_;
};

}  // namespace

std::unique_ptr<Session> open_session(const Compiled& compiled, const Deadline& deadline) {
  return std::make_unique<DuktapeSession>(compiled, deadline);
}

}  // namespace mbfl::duktape
