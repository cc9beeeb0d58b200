#include "report/ranking_input.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>
#include <set>

#include "rank/groups.hpp"
#include "rank/tally.hpp"
#include "report/change.hpp"
#include "report/explain.hpp"
#include "report/guilty_change.hpp"

namespace mbfl {
namespace {

/// Two files often test one module. Failures in more may come from the machine, such as from its time zone.
constexpr std::size_t min_files_of_mixed_failures = 3;

void insert_by_score(Suspect suspect, std::vector<Suspect>& ranking) {
  const auto next = std::ranges::find_if(ranking, [&](const Suspect& other) { return other.score < suspect.score; });
  ranking.insert(next, std::move(suspect));
}

/// What history adds to the ranking of one cause. True if its patch is to be the plain undo.
bool add_guilty_change(const Evidence& evidence, const std::vector<Ranked>& order, std::vector<Suspect>& ranking,
                       Confidence& confidence, Result& result) {
  const Regression* regression = evidence.regression();
  if (regression == nullptr || !regression->has_guilty_change()) return false;
  GuiltyChange& change = result.guilty_changes.emplace_back(guilty_change_of(*regression));
  change.group = std::max<std::size_t>(result.groups.size(), 1) - 1;
  bool leads = regression->guilty.contains(order.front().location) && !leading_repair(evidence, order);
  if (const std::optional<Suspect> outside = suspect_outside_statements(evidence)) {
    leads = outside->score > order.front().score;
    if (leads) confidence = outside->fix ? Confidence::repair : Confidence::partial;
    insert_by_score(*outside, ranking);
  }
  return leads && regression->is_fix && !change.undo.empty();
}

void rank_as_one(const RankingInput& ranking_input, const Evidence& evidence, Result& result) {
  const std::vector<Ranked> ranking = rank(evidence, ranking_input.technique());
  result.ranking = explain(evidence, ranking, ranking_input.technique());
  result.confidence = confidence_in(evidence, ranking);
  if (const auto repair = leading_repair(evidence, ranking)) result.patch = change_of(*repair).patch;
  if (add_guilty_change(evidence, ranking, result.ranking, result.confidence, result))
    result.patch = result.guilty_changes.back().undo;
}

/// Without a repair, tests are grouped only for running the same code, which unrelated failures do too.
void note_if_mixed(const FailureGroup& group, std::vector<std::string>& notes) {
  std::set<std::string_view> files;
  for (const FailingTest& test : group.tests) files.insert(test.file);
  if (files.size() < min_files_of_mixed_failures) return;
  notes.push_back(fmt::format(
      "{} failing tests in {} files are ranked together, but may have several causes; name yours with --test",
      group.tests.size(), files.size()));
}

void conclude_by_group(const RankingInput& ranking_input, Result& result) {
  const Codebase& code = ranking_input.code;
  const std::vector<TestGroup> groups = group_failures(ranking_input.evidence);
  std::vector<std::vector<Ranked>> rankings;
  std::vector<Mutant> repairs;
  std::vector<const Regression*> undone;
  std::vector<Suspect> outside_statements;
  std::vector<std::pair<double, Suspect>> strongest(code.locations().size(), {-HUGE_VAL, {}});
  for (const TestGroup& tests : groups) {
    const Evidence evidence = evidence_of_group(code, ranking_input.evidence, tests, ranking_input.technique());
    const std::vector<Ranked>& ranking = rankings.emplace_back(rank(evidence, ranking_input.technique()));
    FailureGroup& group = result.groups.emplace_back();
    group.confidence = confidence_in(evidence, ranking);
    for (const std::size_t test : tests) group.tests.push_back(ranking_input.failures[test]);
    const std::vector<Suspect> suspects = explain(evidence, ranking, ranking_input.technique());
    for (std::size_t i = 0; i < ranking.size(); ++i) {
      const auto [location, score] = ranking[i];
      const LineEvidence& line = evidence.lines[location];
      if (line.reached.failing > 0 || !line.fixes.empty()) group.ranking.push_back(suspects[i]);
      if (score > strongest[location].first) strongest[location] = {score, suspects[i]};
    }
    if (std::optional<Suspect> outside = suspect_outside_statements(evidence))
      outside_statements.push_back(std::move(*outside));
    if (add_guilty_change(evidence, ranking, group.ranking, group.confidence, result)) {
      undone.push_back(regression_of(tests, ranking_input.evidence));
    } else if (const auto repair = leading_repair(evidence, ranking)) {
      repairs.push_back(*repair);
    } else if (ranking_input.technique().basis == Basis::repairs && evidence.regression() == nullptr) {
      note_if_mixed(group, result.notes);
    }
  }
  result.patch = joint_patch(undone, repairs, result.notes);
  // The published formulas know no groups.
  if (ranking_input.technique().basis != Basis::repairs)
    return rank_as_one(ranking_input, ranking_input.evidence_of_all_failures(), result);
  for (const auto& [location, score] : join_rankings(rankings, groups)) {
    result.ranking.push_back(std::move(strongest[location].second));
    result.ranking.back().score = score;
  }
  for (Suspect& suspect : outside_statements) insert_by_score(std::move(suspect), result.ranking);
  result.confidence = result.groups.front().confidence;
}

/// An unparsed statement has no counter, so it counts as run where a statement beside it was.
void add_unparsed_code(const RankingInput& ranking_input, std::vector<UnrankedFile>& unranked) {
  const auto is_suspect = [&](const Node& node) {
    return node.statement_index >= 0 && reaching(node, ranking_input.evidence).failing > 0;
  };
  for (const SourceFile* file : ranking_input.code.ranked_files()) {
    std::vector<int> lines;
    for (const Node& node : file->nodes()) {
      if (!node.is(Kind::unparsed)) continue;
      const Node* around = node.parent;
      const auto is_location = [](const Node& other) { return other.statement_index >= 0; };
      while (around->parent != nullptr && !any_node(*around, is_location)) around = around->parent;
      if (any_node(*around, is_suspect)) lines.push_back(node.line);
    }
    if (!lines.empty())
      unranked.push_back(
          {display_name(*file),
           fmt::format("only in part: the grammar cannot parse the statement on line {}", fmt::join(lines, ", "))});
  }
}

}  // namespace

Evidence RankingInput::evidence_of_all_failures() const {
  if (failures.empty()) return evidence;
  TestGroup all(failures.size());
  std::iota(all.begin(), all.end(), 0);
  return evidence_of_group(code, evidence, all, technique());
}

Result conclude(const RankingInput& ranking_input) {
  Result result = ranking_input.frame;
  add_unparsed_code(ranking_input, result.unranked);
  if (ranking_input.failures.empty()) {
    rank_as_one(ranking_input, ranking_input.evidence, result);
  } else {
    conclude_by_group(ranking_input, result);
  }
  return result;
}

}  // namespace mbfl
