#include "engine/duktape/session.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "engine/duktape/builtins.hpp"
#include "engine/duktape/lowering.hpp"
#include "engine/duktape/operands.hpp"
#include "engine/duktape/outcome.hpp"
#include "engine/duktape/shared_run.hpp"
#include "engine/duktape/values.hpp"

namespace mbfl::duktape {
namespace {

/// Steps alone differ tenfold in what they take. These three were fitted to the times of 19 programs.
constexpr Steps work_per_run = 90;
constexpr Steps steps_per_work = 3;
constexpr Steps slow_instructions_per_work = 2;
/// A limit allows about so many usual runs. Following must cost less than one.
constexpr Steps runs_in_a_limit = 6;
/// Each takes a preview, and an explanation needs few.
constexpr std::size_t max_sightings = 20'000;

using Branches = std::array<std::uint8_t, MBFL_BRANCH_SLOTS>;

std::vector<std::uint32_t> features_of(const Branches& branches) {
  constexpr std::array<std::uint8_t, 8> untaken{};
  std::vector<std::uint32_t> features;
  for (std::uint32_t group = 0; group < branches.size(); group += untaken.size()) {
    if (std::memcmp(&branches.at(group), untaken.data(), untaken.size()) == 0) continue;
    for (std::uint32_t branch = group; branch < group + untaken.size(); ++branch) {
      const unsigned count = branches.at(branch);
      if (count > 0) features.push_back(feature_of(branch, count));
    }
  }
  return features;
}

class DuktapeSession final : public Session {
 public:
  DuktapeSession(const Compiled& compiled, const Deadline& deadline)
      : code_(compiled.code),
        printing_(compiled.printing),
        heap_(deadline),
        loader_(heap_, code_),
        hits_(code_.statements().size()) {
    heap_.client = this;
    heap_.on_fork = [this] { save_fork(); };
    heap_.meter().hits = hits_.data();
    install_builtins(heap_);
    heap_.protect(full_step_limit, [&](duk_context* context) {
      duk_push_global_object(context);
      define_native(context, site_function, evaluate_site, DUK_VARARGS);
      duk_get_global_string(context, site_function);
      heap_.meter().site = duk_get_heapptr(context, -1);
      duk_push_lstring(context, variant_global.data(), variant_global.size());
      variant_name_ = duk_get_heapptr(context, -1);
    });
    loader_.load_original(compiled);
  }

  Run run(const Value& input, Steps limit, Coverage* coverage) override {
    if (coverage == nullptr) return execute(loader_.original(), input, limit, 0);
    std::ranges::fill(hits_, 0);
    Branches branches{};
    Run run = execute(loader_.original(), input, limit, 0, branches.data());
    *coverage = {hits_, features_of(branches)};
    return run;
  }

  void observe(const Value& input, Steps limit, Observations& observations) override {
    if (!loader_.load_observed()) return;
    heap_.on_value = [&](std::size_t node, const mbfl_view& value) {
      if (node < observations.size()) add_observation(value, observations[node]);
    };
    execute(loader_.observed(), input, limit, 0);
    heap_.on_value = nullptr;
  }

  Recording record(const Value& input, Steps limit, std::span<const Node* const> statements) override {
    Recording recording;
    if (!loader_.load_observed()) return recording;
    std::vector<bool> is_wanted(code_.node_count(), statements.empty());
    for (const Node* statement : statements) walk(*statement, [&](const Node& node) { is_wanted[node.id] = true; });
    std::vector<std::uint32_t> counts(is_wanted.size());
    std::uint32_t time = 0;
    heap_.on_value = [&](std::size_t node, const mbfl_view& value) {
      recording.is_cut |= recording.sightings.size() == max_sightings;
      if (node < is_wanted.size() && is_wanted[node] && !recording.is_cut)
        recording.sightings.push_back({static_cast<std::uint32_t>(node), time, ++counts[node], preview_of(value)});
      ++time;
    };
    const Run run = execute(loader_.observed(), input, limit, 0);
    heap_.on_value = nullptr;
    recording.is_cut |= run.is_runaway();
    return recording;
  }

  [[nodiscard]] std::optional<Variables> admit(std::string_view expression, const Node& site) const override {
    return operands_of(expression, site, code_);
  }

  /// Compiling a function is quick, and sites elsewhere in it would make runs resume earlier.
  [[nodiscard]] const Node& schema_scope(const Node& statement) const override { return statement; }

  bool change(const SourceFile& file, const Edits& edits) override {
    schema_ = nullptr;
    return loader_.load_changed(file, edits);
  }

  bool change(const Schema& schema) override {
    schema_ = &schema;
    return loader_.load_changed(schema);
  }

  [[nodiscard]] Steps change_work() const override { return loader_.change_work(); }

  Run run_changed(const Value& input, Steps limit, int variant) override {
    return execute(loader_.changed(), input, limit, variant);
  }

  std::vector<SharedOutcome> run_each(const Value& input, Steps limit, std::span<const int> variants) override {
    std::vector<SharedOutcome> outcomes;
    std::vector<std::vector<int>> groups(schema_ != nullptr ? schema_->size() : 1);
    for (const int variant : variants)
      groups[schema_ != nullptr ? &site_of(variant, *schema_) - schema_->data() : 0].push_back(variant);
    std::erase(groups, std::vector<int>());
    if (schema_ != nullptr) shared_run_.reset(*schema_, limit / runs_in_a_limit);
    fork_.steps = -1;
    wants_fork_ = variants.size() > 1;
    while (!groups.empty()) {
      const std::vector<int> group = std::move(groups.back());
      groups.pop_back();
      SharedOutcome& outcome = outcomes.emplace_back(run_leader(input, limit, group));
      const bool has_read_variant = std::exchange(heap_.meter().fork_name, nullptr) == nullptr;
      if (schema_ != nullptr && shared_run_.spoiled()) {
        outcome.variants.clear();
        for (const int variant : group) groups.push_back({variant});
      } else if (schema_ != nullptr) {
        outcome.variants = shared_run_.finish(outcome.run, limit, groups);
        // A site takes more stack than a plain edit.
        outcome.is_doubtful = outcome.run.ending == Ending::overflowed || shared_run_.may_have_stale_copy();
      } else if (has_read_variant) {
        outcome.variants.resize(1);
        for (const int variant : std::span(group).subspan(1)) groups.push_back({variant});
      }
    }
    return outcomes;
  }

 private:
  static DuktapeSession& of(duk_context* context) { return *static_cast<DuktapeSession*>(Heap::of(context).client); }

  static duk_ret_t evaluate_site(duk_context* context) {
    DuktapeSession& session = of(context);
    return session.shared_run_.evaluate(session.heap_);
  }

  void set_variant(int variant) {
    duk_push_int(heap_.context(), variant);
    duk_put_global_heapptr(heap_.context(), variant_name_);
  }

  void save_fork() {
    if (is_loading_ || !wants_fork_ || heap_.meter().overflowed != 0) return;
    heap_.arena().save(fork_.heap);
    fork_.steps = heap_.meter().steps;
  }

  [[nodiscard]] Steps work_of(Steps steps) {
    return work_per_run + steps / steps_per_work + heap_.meter().slow_instructions / slow_instructions_per_work;
  }

  /// All variants run alike until the first is read, so only the first run does that part.
  SharedOutcome run_leader(const Value& input, Steps limit, const std::vector<int>& group) {
    if (schema_ != nullptr) shared_run_.start(group, *schema_);
    if (fork_.steps < 0) {
      heap_.meter().fork_name = variant_name_;
      Run run = execute(loader_.changed(), input, limit, group.front());
      const Steps work = work_of(run.steps);
      return {group, std::move(run), work};
    }
    heap_.arena().restore(fork_.heap);
    const auto exit = heap_.resume(fork_.steps, limit, [&](duk_context* context, bool has_returned) {
      if (!has_returned) set_variant(group.front());
      if (has_returned && printing_ != Printing::inspected) duk_json_encode(context, -1);
    });
    Run run = outcome_of(heap_, exit, limit, printing_);
    const Steps work = work_of(run.steps - fork_.steps);
    return {group, std::move(run), work, true};
  }

  Run execute(const Arena::Snapshot& start, const Value& input, Steps limit, int variant,
              std::uint8_t* branches = nullptr) {
    heap_.arena().restore(start);
    heap_.meter().branches = branches;
    is_loading_ = true;
    const auto exit = heap_.protect(limit, [&](duk_context* context) {
      if (variant != 0) set_variant(variant);
      loader_.push_entry(context);
      is_loading_ = false;
      duk_require_stack(context, static_cast<duk_idx_t>(input.items.size()));
      for (const Value& argument : input.items) push_value(context, argument, scratch_);
      duk_call(context, static_cast<duk_idx_t>(input.items.size()));
      // A run cannot be resumed from inside `toJSON`.
      wants_fork_ = false;
      if (printing_ != Printing::inspected) duk_json_encode(context, -1);
    });
    heap_.meter().branches = nullptr;
    Run run = outcome_of(heap_, exit, limit, printing_);
    run.ended_while_loading = is_loading_;
    return run;
  }

  const Codebase& code_;
  Printing printing_;
  Heap heap_;
  Loader loader_;
  std::vector<std::uint32_t> hits_;
  const Schema* schema_ = nullptr;  ///< If the change is one.
  SharedRun shared_run_;
  void* variant_name_ = nullptr;
  struct {
    Arena::Snapshot heap;
    Steps steps = -1;  ///< Negative if there is none.
  } fork_;
  bool wants_fork_ = false;
  bool is_loading_ = false;
  std::string scratch_;
};

}  // namespace

std::unique_ptr<Session> open_session(const Compiled& compiled, const Deadline& deadline) {
  return std::make_unique<DuktapeSession>(compiled, deadline);
}

}  // namespace mbfl::duktape
