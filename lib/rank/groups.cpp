#include "rank/groups.hpp"

#include <functional>
#include <map>
#include <numeric>

#include "rank/relations.hpp"
#include "rank/tally.hpp"
#include "rank/workarounds.hpp"

namespace mbfl {
namespace {

/// Disjoint sets of tests.
class Partition {
 public:
  explicit Partition(std::size_t size) : labels_(size) { std::iota(labels_.begin(), labels_.end(), 0); }

  void join(const TestGroup& tests) {
    for (const std::size_t test : tests) {
      const std::size_t from = labels_[test];
      const std::size_t to = labels_[tests.front()];
      if (from != to) std::ranges::replace(labels_, from, to);
    }
  }

  [[nodiscard]] std::vector<TestGroup> groups() const {
    std::vector<TestGroup> groups;
    std::map<std::size_t, std::size_t> index_of;
    for (std::size_t test = 0; test < labels_.size(); ++test) {
      const auto [entry, is_new] = index_of.emplace(labels_[test], groups.size());
      (is_new ? groups.emplace_back() : groups[entry->second]).push_back(test);
    }
    std::ranges::stable_sort(groups, std::greater(), &TestGroup::size);
    return groups;
  }

 private:
  std::vector<std::size_t> labels_;
};

template <typename Predicate>
TestGroup failing_where(const Evidence& evidence, const Predicate& holds) {
  TestGroup tests(evidence.suite.failing);
  std::iota(tests.begin(), tests.end(), 0);
  std::erase_if(tests, std::not_fn(holds));
  return tests;
}

/// Of some tests, how many reach a mutant, and on how many of those it was not tried.
struct Reaching {
  int reaching = 0;
  int untried = 0;
};

/// An edit is a repair only if every test that can reach it was seen to pass.
void judge_given_tests(const KillRow& row, const Evidence& evidence, CandidateFix& fix) {
  Reaching all;
  Reaching direct;
  for (auto test = static_cast<std::size_t>(evidence.suite.failing); test < row.kills.size(); ++test) {
    const bool is_untried = row.kills[test] == Kill::untried;
    const std::uint8_t hits = evidence.tests[test].hits[row.mutant.statement->statement_index];
    for (auto [trials, counts] :
         {std::pair(&all, hits > 0 || is_untried), std::pair(&direct, hits == reached_in_test)}) {
      trials->reaching += counts ? 1 : 0;
      trials->untried += counts && is_untried ? 1 : 0;
    }
  }
  fix.tried.passing -= all.untried;
  const bool passes = fix.fixed == evidence.suite.failing && fix.broken == 0 && row.agreement != Agreement::departs;
  fix.agreement = row.agreement;
  fix.workaround = workaround_in(row.mutant, evidence);
  fix.checked = passes && all.untried == 0 && !evidence.lacks_tests;
  fix.is_unrefuted = passes && 2 * direct.untried <= direct.reaching;
  if (direct.untried < direct.reaching)
    fix.extrapolation =
        1.0 * direct.reaching / (direct.reaching - direct.untried) * fix.tried.passing / evidence.suite.passing;
}

}  // namespace

bool repairs(const KillRow& row, const TestGroup& group, TestCounts suite) {
  return std::ranges::all_of(group, [&](std::size_t test) { return row.kills[test] == Kill::fixed; }) &&
         count_kills(row, suite).broken == 0;
}

std::vector<TestGroup> group_failures(const Evidence& whole) {
  Partition partition(whole.suite.failing);
  std::vector<const Mutant*> causes(whole.suite.failing);
  for (const KillRow& row : whole.rows) {
    const TestGroup fixed = failing_where(whole, [&](std::size_t test) { return row.kills[test] == Kill::fixed; });
    if (!repairs(row, fixed, whole.suite)) continue;
    partition.join(fixed);
    for (const std::size_t test : fixed) {
      if (row.mutant.cost <= (causes[test] != nullptr ? causes[test]->cost : natural_cost)) causes[test] = &row.mutant;
    }
  }

  for (int i = 0; i < std::ssize(whole.regressions); ++i)
    partition.join(failing_where(whole, [&](std::size_t test) { return whole.tests[test].regression == i; }));

  const TestGroup unexplained = failing_where(
      whole, [&](std::size_t test) { return causes[test] == nullptr && whole.tests[test].regression < 0; });
  const auto unexplained_at = [&](std::size_t statement, std::uint8_t least) {
    TestGroup tests = unexplained;
    std::erase_if(tests, [&](std::size_t test) { return whole.tests[test].hits[statement] < least; });
    return tests;
  };
  // Code that runs at load time links no two tests in particular.
  for (std::size_t statement = 0; statement < whole.tests.front().hits.size(); ++statement)
    partition.join(unexplained_at(statement, reached_in_test));
  for (std::size_t test = 0; test < causes.size(); ++test) {
    // A test that failed before the change too has another cause.
    if (causes[test] == nullptr || whole.tests[test].regression >= 0) continue;
    TestGroup near = unexplained_at(causes[test]->statement->statement_index, reached_before_test);
    near.push_back(test);
    partition.join(near);
  }
  return partition.groups();
}

const Regression* regression_of(const TestGroup& group, const Evidence& whole) {
  const auto test = std::ranges::find_if(group, [&](std::size_t each) { return whole.tests[each].regression >= 0; });
  return test != group.end() ? &whole.regressions[whole.tests[*test].regression] : nullptr;
}

Evidence evidence_of_group(const Codebase& code, const Evidence& whole, const TestGroup& group,
                           const Technique& technique) {
  const auto narrowed = [&](const auto& by_test) {
    std::decay_t<decltype(by_test)> kept;
    for (const std::size_t test : group) kept.push_back(by_test[test]);
    kept.insert(kept.end(), by_test.begin() + whole.suite.failing, by_test.end());
    return kept;
  };
  Evidence evidence;
  tally_spectrum(code, narrowed(whole.tests), technique, evidence);
  evidence.has_given_tests = true;
  evidence.lacks_tests = whole.lacks_tests;
  if (const Regression* regression = regression_of(group, whole)) evidence.regressions = {*regression};
  relate_lines(code, evidence);
  for (const std::size_t test : group) {
    if (const int statement = whole.tests[test].thrown_at; statement >= 0)
      evidence.lines[code.location_of(*code.statements()[statement])].at_symptom += 1.0 / evidence.suite.failing;
    // Only a group's lead is switched, and it stands for all.
    for (const auto& [statement, response] : whole.tests[test].failure.responses) {
      if (response.flips.fixed > 0) evidence.lines[code.location_of(*code.statements()[statement])].switchable = 1;
    }
  }

  std::map<int, std::vector<KillRow>> by_statement;
  for (const KillRow& row : whole.rows) {
    // The second of two edits may lie where the tests come only after the first.
    const auto is_fixed = [&](std::size_t test) { return row.kills[test] == Kill::fixed; };
    if (reaching(*row.mutant.statement, evidence).failing > 0 || std::ranges::any_of(group, is_fixed))
      by_statement[row.mutant.statement->statement_index].push_back(
          {row.mutant, narrowed(row.kills), row.is_classic, row.agreement});
  }
  const auto judge = [&](const KillRow& row, CandidateFix& fix) { judge_given_tests(row, evidence, fix); };
  for (auto& [statement, rows] : by_statement) add_rows(code, std::move(rows), judge, evidence);
  settle(code, evidence);
  return evidence;
}

std::vector<Ranked> join_rankings(const std::vector<std::vector<Ranked>>& rankings,
                                  const std::vector<TestGroup>& groups) {
  double failing = 0;
  for (const TestGroup& group : groups) failing += static_cast<double>(group.size());
  std::vector<double> scores(rankings.front().size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const auto& [location, score] : rankings[i])
      scores[location] += score * (static_cast<double>(groups[i].size()) / failing);
  }
  std::vector<Ranked> joined = rankings.front();
  for (Ranked& line : joined) line.score = scores[line.location];
  std::ranges::stable_sort(joined, std::greater(), &Ranked::score);
  std::for_each(rankings.rbegin(), rankings.rend(), [&](const std::vector<Ranked>& ranking) {
    const auto leader = std::ranges::find(joined, ranking.front().location, &Ranked::location);
    leader->score = std::max(ranking.front().score, joined.front().score);
    std::rotate(joined.begin(), leader, leader + 1);
  });
  return joined;
}

}  // namespace mbfl
