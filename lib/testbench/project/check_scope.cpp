#include "testbench/project/check_scope.hpp"

#include <numeric>

namespace mbfl::suite {
namespace {

/// Observing is slow, and a few tests show most types.
constexpr std::size_t max_observed_tests = 24;
/// In seconds. Such a test is not run again unless it reaches suspect code.
constexpr double min_slow_test = 0.5;

/// How many statements both run themselves.
std::size_t count_shared(const SuiteTest& failing, const SuiteTest& other) {
  return std::ranges::count_if(failing.run.counts,
                               [&](const auto& count) { return other.record.hits[count.first] == reached_in_test; });
}

}  // namespace

CheckScope all_tests_of(const Baseline& baseline) {
  CheckScope scope{TestList(baseline.tests.size()), {}};
  std::iota(scope.judged.begin(), scope.judged.end(), 0);
  for (const std::size_t test : scope.judged) {
    if (scope.observed.size() < max_observed_tests && !baseline.tests[test].run.ran_away)
      scope.observed.push_back(test);
  }
  return scope;
}

CheckScope needed_tests_of(const Baseline& baseline) {
  CheckScope scope = all_tests_of(baseline);
  if (!baseline.has_runner()) return scope;
  const auto failing =
      std::span(baseline.tests).first(std::ranges::count(baseline.tests, true, [](const SuiteTest& test) {
        return test.record.fails;
      }));
  const bool is_small = baseline.is_small();
  const auto is_unneeded = [&](std::size_t index) {
    const SuiteTest& test = baseline.tests[index];
    const auto shares_code = [&](const SuiteTest& other) { return count_shared(other, test) > 0; };
    return !test.record.fails &&
           (!is_small || (test.run.seconds >= min_slow_test && std::ranges::none_of(failing, shares_code)));
  };
  const bool is_narrow = std::erase_if(scope.judged, is_unneeded) > 0;
  if (failing.empty() || (!is_narrow && scope.judged.size() <= max_observed_tests)) return scope;

  // The passing tests that are most like the first failing one. Another file would take long to load.
  std::vector<std::pair<std::size_t, std::size_t>> neighbours;
  for (std::size_t i = failing.size(); i < baseline.tests.size(); ++i) {
    const std::size_t shared = !is_narrow || baseline.tests[i].run.about.file == failing.front().run.about.file
                                   ? count_shared(failing.front(), baseline.tests[i])
                                   : 0;
    if (shared > 0) neighbours.emplace_back(shared, i);
  }
  std::ranges::stable_sort(neighbours, std::greater(), [](const auto& neighbour) { return neighbour.first; });
  std::erase_if(scope.observed, [&](std::size_t test) { return test >= failing.size(); });
  for (const auto& [shared, test] : neighbours) {
    if (scope.observed.size() < (is_narrow ? max_observed_tests / 2 : max_observed_tests))
      scope.observed.push_back(test);
  }
  return scope;
}

}  // namespace mbfl::suite
