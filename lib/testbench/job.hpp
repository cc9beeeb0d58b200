#pragma once

#include <string>
#include <vector>

#include "evidence/effort.hpp"
#include "platform/workers.hpp"
#include "rank/techniques.hpp"
#include "testbench/monitor.hpp"

namespace mbfl {

inline constexpr unsigned max_shards = 10'000;

/// What one call of the library works with, whether it runs a program or a test suite.
struct Job : Monitor {
  /// The options must outlive it. Throws `Error` if they make no sense.
  explicit Job(const Options& given);

  [[nodiscard]] bool seeks_repairs() const { return technique.basis == Basis::repairs; }
  [[nodiscard]] bool is_thorough() const { return options.thorough || options.shard.has_value(); }

  /// Those of `statements` that are this shard's to do. What a thorough search learns about a statement depends on no
  /// other's results, so shards that take turns at the locations learn between them just what one search would.
  [[nodiscard]] std::vector<const Node*> own_share(std::vector<const Node*> statements, const Codebase& code) const;

  void set_time_limit(double seconds);

  bool is_out_of_time(double share) override { return deadline.cuts_short(share); }
  void report_step(const Phase& phase, const std::string& reason) override { timeline.enter(phase, reason); }
  void report_leaders(std::span<const Node* const> statements) override;

  /// For work that was interrupted with nothing to show: throws `Cancelled`, or `Error` at the time limit.
  /// `first_step` ends the sentence "the time limit passed before".
  [[noreturn]] void give_up(const std::string& first_step) const;
  /// `notes`, and one more if work was cut short.
  [[nodiscard]] std::vector<std::string> closing_notes() const;
  /// Ends the timeline. The result has all that is known of the job itself, and no ranking.
  Result finish(std::int64_t tests, std::int64_t failing_tests);

  const Options& options;
  const Technique& technique;
  Deadline deadline;
  Workers workers;
  Timeline timeline;
  Effort effort;
  std::vector<std::string> notes;
};

}  // namespace mbfl
