#pragma once

#include <span>
#include <vector>

#include "engine/duktape/heap.hpp"
#include "engine/engine.hpp"

namespace mbfl::duktape {

/// One run of a schema: the leader's value goes to the program, and followers drop out when theirs differs.
class SharedRun {
 public:
  void start(int leader, std::span<Follower> followers, bool truth_only);
  /// The body of `site_function`, whose arguments are the schema's variables.
  duk_ret_t evaluate(Heap& heap);
  /// Whether the run was stopped inside a follower, so that it says nothing of the leader.
  [[nodiscard]] bool spoiled() const { return on_trial_ != nullptr; }
  /// Drops the followers that would have ended otherwise for the steps that they took.
  void finish(const Run& run, Steps limit);

 private:
  struct Entrant {
    Follower* follower;
    Steps extra_steps;
  };

  /// Equal for two values on top of the stack only if the program cannot tell them apart.
  [[nodiscard]] std::pair<int, std::uint64_t> identity(duk_context* context) const;
  void compare_followers(Heap& heap, duk_idx_t variables, Steps leader_steps);
  void drop_all();

  int leader_ = 0;
  bool truth_only_ = false;
  std::vector<Entrant> running_;
  std::uint64_t evaluations_ = 0;
  Entrant* on_trial_ = nullptr;
  int leader_depth_ = 0;
};

}  // namespace mbfl::duktape
