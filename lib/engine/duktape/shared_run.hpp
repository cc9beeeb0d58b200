#pragma once

#include <span>
#include <vector>

#include "engine/duktape/heap.hpp"
#include "engine/engine.hpp"

namespace mbfl::duktape {

/// One run of a schema. The first variant leads, and the program gets its value. The others follow: they are evaluated
/// beside it, where they can change nothing, and leave when their value differs.
class SharedRun {
 public:
  /// Call it before the first run of an input. A follower leaves once following has cost it `max_work` in all.
  void reset(const Schema& schema, Steps max_work);
  /// They must be of one site.
  void start(std::span<const int> variants, const Schema& schema);
  /// The body of `site_function`, whose arguments are `this` and the site's variables.
  duk_ret_t evaluate(Heap& heap);
  /// Whether the run was stopped inside a follower, so that it says nothing of the leader.
  [[nodiscard]] bool spoiled() const { return on_trial_ != nullptr; }
  /// Whether the leader may have changed a variable after it got its copy.
  [[nodiscard]] bool may_have_stale_copy() const { return has_leader_written_ && has_shared_variable_; }
  /// Returns the variants that would have ended as the leader did. Adds the others to `groups`, together where they
  /// may yet agree.
  std::vector<int> finish(const Run& run, Steps limit, std::vector<std::vector<int>>& groups);

 private:
  struct Follower {
    int variant;
    Steps extra_steps = 0;
    std::uint64_t divergence = 0;  ///< Once it has left, a hash of when and how.

    void leave_alone();
  };

  /// Equal for two values on top of the stack only if the program cannot tell them apart.
  [[nodiscard]] std::pair<int, std::uint64_t> identity(duk_context* context) const;
  void compare_followers(Heap& heap, duk_idx_t arguments, Steps leader_steps);
  /// For when the leader is one that nobody can follow.
  void dismiss_followers();

  std::vector<Steps> work_left_;  ///< By variant.
  int leader_ = 0;
  duk_uarridx_t site_ = 0;
  bool truth_only_ = false;
  bool has_shared_variable_ = false;
  bool has_leader_written_ = false;
  std::vector<Follower> following_;
  std::vector<Follower> departed_;
  std::uint64_t evaluations_ = 0;
  Follower* on_trial_ = nullptr;
  int leader_depth_ = 0;
};

}  // namespace mbfl::duktape
