#include "testbench/generated/inputs/selection.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace mbfl {
namespace {

/// Each test that is chosen is compared with every candidate.
constexpr std::size_t max_candidates = 600;

/// Comparing two profiles must be fast, so in a large program statements share bits.
constexpr std::size_t max_profile_words = 32;

/// Which of the statements that matter a test reaches, and whether more than once or twice.
class Profile {
 public:
  Profile(const Test& test, const Test* reference) {
    constexpr std::size_t levels = 4;
    constexpr std::size_t in_a_word = 64 / levels;
    for (std::size_t statement = 0, place = 0; statement < test.hits.size(); ++statement) {
      if (reference != nullptr && reference->hits[statement] == 0) continue;
      const unsigned hits = test.hits[statement];
      const std::uint64_t bits = hits == 0 ? 0 : hits == 1 ? 0b0011 : hits == 2 ? 0b0111 : 0b1111;
      words_.at(place / in_a_word % max_profile_words) |= bits << place % in_a_word * levels;
      size_ = std::min(place++ / in_a_word + 1, max_profile_words);
    }
  }

  [[nodiscard]] int distance_to(const Profile& other) const {
    int distance = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      if (const std::uint64_t differing = words_.at(i) ^ other.words_.at(i)) distance += std::popcount(differing);
    }
    return distance;
  }

 private:
  std::array<std::uint64_t, max_profile_words> words_{};
  std::size_t size_ = 0;
};

/// Farthest-point selection among the lightest candidates, starting with the lightest.
Tests varied(Tests candidates, std::size_t count, const Test* reference, Steps usual_weight) {
  std::ranges::stable_sort(candidates, {}, [&](const auto& test) { return std::abs(test->weight() - usual_weight); });
  candidates.resize(std::min(candidates.size(), max_candidates));
  std::vector<Profile> profiles;
  std::vector<double> worth;
  for (const auto& test : candidates) {
    profiles.emplace_back(*test, reference);
    worth.push_back(1 / std::sqrt(static_cast<double>(std::max(test->weight(), usual_weight))));
  }
  Tests chosen;
  std::vector<double> gaps(candidates.size(), HUGE_VAL);
  while (chosen.size() < std::min(count, candidates.size())) {
    const auto best = static_cast<std::size_t>(std::ranges::max_element(gaps) - gaps.begin());
    chosen.push_back(candidates[best]);
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      if (gaps[i] > worth[i]) gaps[i] = std::min(gaps[i], worth[i] * (1 + profiles[i].distance_to(profiles[best])));
    }
    gaps[best] = -1;
  }
  return chosen;
}

/// Most mutants hang where the program does, so the limit there decides what screening costs. Passing inputs of about
/// the same size show what a repair would need.
std::shared_ptr<const Test> with_realistic_limit(Test hanging, const Tests& passing) {
  constexpr std::size_t fewest_peers = 10;
  // Peers may be much longer but hardly shorter, since too low a limit would lose the repair.
  constexpr std::size_t max_bytes_shorter = 10;
  constexpr std::size_t spare_bytes = 20;
  // Well above nearly all peers, yet not set by one outlier.
  constexpr std::size_t percentile = 90;
  constexpr Steps max_slowdown = 5;
  constexpr Steps spare_steps = 300;
  std::vector<Steps> steps;
  for (const auto& test : passing) {
    if (test->size + max_bytes_shorter >= hanging.size && test->size <= 2 * hanging.size + spare_bytes)
      steps.push_back(test->actual.steps);
  }
  std::ranges::sort(steps);
  if (steps.size() >= fewest_peers)
    hanging.limit = std::min(hanging.limit, spare_steps + max_slowdown * steps[steps.size() * percentile / 100]);
  return std::make_shared<Test>(std::move(hanging));
}

}  // namespace

Tests ChosenTests::all() const {
  Tests tests = failing;
  tests.insert(tests.end(), passing.begin(), passing.end());
  return tests;
}

Tests varied_tests(Tests tests, std::size_t count, Steps usual_weight) {
  return varied(std::move(tests), count, nullptr, usual_weight);
}

ChosenTests select_suite(const Tests& pool, std::size_t max_failing, std::size_t max_passing) {
  ChosenTests suite;
  for (const auto& test : pool) {
    if (!test->is_unrelated) (test->fails() ? suite.failing : suite.passing).push_back(test);
  }
  suite.failing = varied(std::move(suite.failing), max_failing, nullptr, 0);
  for (auto& test : suite.failing) {
    if (test->actual.ending == Ending::timeout) test = with_realistic_limit(*test, suite.passing);
  }
  // Passing tests matter only on the statements that the failure reaches.
  const Test& lightest = *suite.failing.front();
  suite.passing = varied(std::move(suite.passing), max_passing, &lightest, lightest.weight());
  return suite;
}

}  // namespace mbfl
