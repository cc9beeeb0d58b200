#include "engine/duktape/shared_run.hpp"

#include <bit>

#include "base/hash.hpp"
#include "engine/duktape/lowering.hpp"

namespace mbfl::duktape {
namespace {

/// Where the leader takes few steps, a multiple of them leaves the others too little room.
constexpr Steps spare_steps = 200;

/// Calls the function that follows the variables on the stack, and leaves its value or its error.
bool call_variant(duk_context* context, int variant, duk_idx_t variables) {
  duk_dup(context, variables);
  duk_push_int(context, variant);
  for (duk_idx_t i = 0; i < variables; ++i) duk_dup(context, i);
  return duk_pcall(context, variables + 1) == DUK_EXEC_SUCCESS;
}

/// For a follower that ends like no other.
std::uint64_t alone(const Follower& follower) { return mix(~std::uint64_t{0}, follower.variant) | 1; }

}  // namespace

void SharedRun::start(int leader, std::span<Follower> followers, bool truth_only) {
  leader_ = leader;
  truth_only_ = truth_only;
  evaluations_ = 0;
  on_trial_ = nullptr;
  leader_depth_ = 0;
  running_.clear();
  for (Follower& follower : followers) {
    follower.divergence = 0;
    running_.push_back({&follower, 0});
  }
}

duk_ret_t SharedRun::evaluate(Heap& heap) {
  duk_context* context = heap.context();
  const duk_idx_t variables = duk_get_top(context);
  duk_require_stack(context, variables + 8);
  duk_get_global_string(context, variants_function);
  if (on_trial_ != nullptr) {
    // A follower has called back into the site. In its own run it would meet itself here.
    if (!call_variant(context, on_trial_->follower->variant, variables)) return duk_throw(context);
    return 1;
  }
  const Steps before = heap.meter().steps;
  ++leader_depth_;
  const bool returned = call_variant(context, leader_, variables);
  // After recursion through the site, the steps of one evaluation cannot be told from those of another.
  if (!returned || leader_depth_ > 1) drop_all();
  --leader_depth_;
  ++evaluations_;
  if (!returned) return duk_throw(context);
  if (!running_.empty()) compare_followers(heap, variables, heap.meter().steps - before);
  return 1;
}

void SharedRun::compare_followers(Heap& heap, duk_idx_t variables, Steps leader_steps) {
  duk_context* context = heap.context();
  const auto expected = identity(context);
  for (Entrant& entrant : running_) {
    on_trial_ = &entrant;
    heap.open_trial(2 * leader_steps + spare_steps);
    const bool returned = call_variant(context, entrant.follower->variant, variables);
    entrant.extra_steps += heap.close_trial() - leader_steps;
    on_trial_ = nullptr;
    if (!returned) {
      entrant.follower->divergence = alone(*entrant.follower);
    } else if (const auto found = identity(context); found != expected) {
      entrant.follower->divergence = mix(mix(evaluations_, found.first), found.second) | 1;
    }
    duk_pop(context);
  }
  std::erase_if(running_, [](const Entrant& entrant) { return entrant.follower->divergence != 0; });
}

std::pair<int, std::uint64_t> SharedRun::identity(duk_context* context) const {
  const mbfl_view view = mbfl_view_stack(context, -1);
  if (truth_only_) {
    duk_dup_top(context);
    const bool truth = duk_to_boolean(context, -1) != 0;
    duk_pop(context);
    return {MBFL_BOOLEAN, truth ? 1 : 0};
  }
  return {view.kind, view.pointer != nullptr ? reinterpret_cast<std::uintptr_t>(view.pointer)
                                             : std::bit_cast<std::uint64_t>(view.number)};
}

void SharedRun::drop_all() {
  for (const Entrant& entrant : running_) entrant.follower->divergence = alone(*entrant.follower);
  running_.clear();
}

void SharedRun::finish(const Run& run, Steps limit) {
  if (on_trial_ != nullptr || leader_depth_ > 0) drop_all();
  for (const auto& [follower, extra_steps] : running_) {
    const bool same = run.ending == Ending::timeout ? extra_steps >= 0 : run.steps + extra_steps <= limit;
    if (!same) follower->divergence = alone(*follower);
  }
}

}  // namespace mbfl::duktape
