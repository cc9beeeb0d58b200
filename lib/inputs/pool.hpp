#pragma once

#include <array>
#include <span>
#include <unordered_set>

#include "inputs/judge.hpp"
#include "inputs/lexicon.hpp"

namespace mbfl {

/// All the tests of one search. It grows from the reported input by reduction and by coverage-guided generation.
/// What it holds depends on the seed, and not on the number of workers.
class Pool {
 public:
  Pool(Judge& judge, std::shared_ptr<const Test> reported, std::uint64_t seed);

  /// Reduces the reported input in several ways, keeping every test met. Stops at that share of the time.
  void reduce(bool exhaustive, int ways, double time_share);
  /// Tries up to `count` new inputs, fewer if that would take more than `work`, and returns the tests made.
  /// Given statements to `aim` at, it starts from tests that reach them. Stops at that share of the time.
  Tests generate(const Lexicon& lexicon, std::size_t count, Steps work, std::span<const int> aim, double time_share);
  /// Adds the test for an input from elsewhere, if it is not too heavy.
  void adopt(const Value& input) { add(judge_->judge(input, full_step_limit / 2, 0)); }
  /// Makes generation start often from `test`.
  void favour(const std::shared_ptr<const Test>& test) { favoured_.push_back(test); }

  [[nodiscard]] const Tests& tests() const { return tests_; }
  [[nodiscard]] const Test& reported() const { return *tests_.front(); }
  /// The smallest input that reduction found.
  [[nodiscard]] const Test& reduced() const { return *reduced_; }
  [[nodiscard]] const std::shared_ptr<const Test>& shared_reduced() const { return reduced_; }
  /// Whether the reported input costs little more to work with than the reduced one.
  [[nodiscard]] bool is_reported_light() const {
    return reported().weight() <= 4 * reduced_->weight() && reported().size <= 4 * reduced_->size + 600;
  }
  /// What generation has taken so far.
  [[nodiscard]] Steps work() const { return work_; }

 private:
  bool add(const std::shared_ptr<const Test>& test);
  [[nodiscard]] Tests parents(std::span<const int> aim) const;

  Judge* judge_;
  std::uint64_t seed_;
  std::uint64_t attempts_ = 0;
  Steps work_ = 0;
  Tests tests_;
  std::shared_ptr<const Test> reduced_;
  Tests favoured_;
  std::unordered_set<std::uint64_t> hashes_;
  /// The features seen, and the tests that were first to show one: for passing tests, then for failing ones.
  std::array<std::vector<bool>, 2> seen_;
  std::array<Tests, 2> novel_;
};

}  // namespace mbfl
