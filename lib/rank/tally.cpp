#include "rank/tally.hpp"

#include "rank/formulas.hpp"
#include "rank/workarounds.hpp"

namespace mbfl {
namespace {

/// Keeps the first of equal items. Equal items have equal keys.
template <typename Item, typename Key, typename Same>
void sort_and_dedupe(std::vector<Item>& items, const Key& key_of, const Same& same) {
  std::ranges::stable_sort(items, {}, key_of);
  std::vector<Item> kept;
  for (Item& item : items) {
    const auto peers = std::ranges::lower_bound(kept, key_of(item), {}, key_of);
    if (std::none_of(peers, kept.end(), [&](const Item& peer) { return same(peer, item); }))
      kept.push_back(std::move(item));
  }
  items = std::move(kept);
}

}  // namespace

TestCounts reaching(const Node& statement, const Evidence& evidence) {
  TestCounts split;
  for (const TestRecord& test : evidence.tests)
    (test.fails ? split.failing : split.passing) += test.reaches(statement) ? 1 : 0;
  return split;
}

void tally_spectrum(const Codebase& code, std::vector<TestRecord> tests, const Technique& technique,
                    Evidence& evidence) {
  const auto failing = static_cast<int>(std::ranges::count_if(tests, &TestRecord::fails));
  evidence.suite = {failing, static_cast<int>(tests.size()) - failing};
  evidence.tests = std::move(tests);
  evidence.code = &code;
  evidence.lines.resize(code.locations().size());
  const auto suspicion = [&](const Node* statement) {
    return technique.basis == Basis::repairs ? ochiai(reaching(*statement, evidence), evidence.suite) : 0;
  };
  for (std::size_t i = 0; i < evidence.lines.size(); ++i)
    evidence.lines[i].reached = reaching(*std::ranges::max(code.locations()[i].statements, {}, suspicion), evidence);
}

std::vector<const Node*> suspects_in(const Codebase& code, const Evidence& evidence) {
  std::vector<const Node*> statements;
  std::vector<double> scores;
  for (const Node* statement : code.statements()) {
    if (scores.emplace_back(ochiai(reaching(*statement, evidence), evidence.suite)) > 0)
      statements.push_back(statement);
  }
  std::ranges::stable_sort(statements, std::greater(), [&](const Node* node) { return scores[node->statement_index]; });
  return statements;
}

KillRow untried_row(Mutant mutant, const Evidence& evidence) {
  KillRow row{std::move(mutant), {}};
  for (const TestRecord& test : evidence.tests)
    row.kills.push_back(is_reached_by(row.mutant, test.hits) ? Kill::untried : Kill::none);
  return row;
}

std::vector<KillRow*> pointers_to(std::vector<KillRow>& rows) {
  std::vector<KillRow*> pointers;
  for (KillRow& row : rows) pointers.push_back(&row);
  return pointers;
}

Kills count_kills(const KillRow& row, TestCounts suite) {
  Kills kills;
  for (int i = 0; i < std::ssize(row.kills); ++i) {
    const Kill kill = row.kills[i];
    if (kill == Kill::none || kill == Kill::untried) continue;
    ++(i < suite.failing ? kills.changed : kills.broken);
    kills.fixed += kill == Kill::fixed ? 1 : 0;
    kills.closer += kill == Kill::fixed || kill == Kill::closer ? 1 : 0;
  }
  return kills;
}

void tally(Kill kill, Trials& trials) {
  if (kill == Kill::untried) return;
  ++trials.tried;
  trials.changed += kill != Kill::none ? 1 : 0;
  trials.closer += kill == Kill::closer || kill == Kill::fixed ? 1 : 0;
  trials.fixed += kill == Kill::fixed ? 1 : 0;
}

void add_fix(const Codebase& code, CandidateFix fix, Evidence& evidence) {
  const Node& statement = *fix.mutant.statement;
  evidence.lines[code.location_of(statement)].fixes.push_back(fix);
  Mutant& mutant = fix.mutant;
  if (!mutant.is_insertion() || !mutant.phrase.ends_with(own_statement)) return;
  const auto place = std::ranges::find(statement.parent->children, &statement);
  const Node* before =
      place != statement.parent->children.begin() ? place[-1] : statement.parent->enclosing_statement();
  if (before == nullptr || before->statement_index < 0 ||
      &before->enclosing_function() != &statement.enclosing_function())
    return;
  mutant.phrase.replace(mutant.phrase.size() - own_statement.size(), std::string::npos,
                        "line " + std::to_string(statement.line));
  mutant.statement = before;
  mutant.cost += 0.4;
  evidence.lines[code.location_of(*before)].fixes.push_back(std::move(fix));
}

void add_rows(const Codebase& code, std::vector<KillRow> rows,
              const std::function<void(const KillRow&, CandidateFix&)>& judge, Evidence& evidence) {
  std::vector<bool> fixed(evidence.suite.failing);
  for (KillRow& row : rows) {
    if (const Kills kills = count_kills(row, evidence.suite); kills.fixed > 0) {
      for (std::size_t i = 0; i < fixed.size(); ++i) fixed[i] = fixed[i] || row.kills[i] == Kill::fixed;
      double& fixable = evidence.lines[code.location_of(*row.mutant.statement)].fixable;
      fixable = std::max(fixable, static_cast<double>(std::ranges::count(fixed, true)) / evidence.suite.failing);
      CandidateFix fix{row.mutant, evidence.suite, kills.fixed, kills.broken};
      judge(row, fix);
      add_fix(code, std::move(fix), evidence);
    }
    if (!row.kills.empty()) evidence.rows.push_back(std::move(row));
  }
}

void absorb(Evidence other, Evidence& evidence) {
  std::ranges::move(other.rows, std::back_inserter(evidence.rows));
  for (std::size_t i = 0; i < other.tests.size(); ++i)
    evidence.tests[i].failure.responses.merge(other.tests[i].failure.responses);
  for (std::size_t i = 0; i < other.lines.size(); ++i) {
    LineEvidence& line = evidence.lines[i];
    std::ranges::move(other.lines[i].fixes, std::back_inserter(line.fixes));
    line.streak = std::max(line.streak, other.lines[i].streak);
    line.fixable = std::max(line.fixable, other.lines[i].fixable);
    line.switchable = std::max(line.switchable, other.lines[i].switchable);
  }
}

void settle(const Codebase& code, Evidence& evidence) {
  const auto order = [](const auto& item) {
    return std::pair(item.mutant.statement->statement_index, item.mutant.cost);
  };
  // A mutant that was measured as a partial repair too stays a classic one.
  std::stable_partition(evidence.rows.begin(), evidence.rows.end(), [](const KillRow& row) { return row.is_classic; });
  sort_and_dedupe(evidence.rows, order, [](const KillRow& a, const KillRow& b) { return a.mutant == b.mutant; });
  for (LineEvidence& line : evidence.lines) {
    sort_and_dedupe(line.fixes, order, std::equal_to());
    line.mutants.clear();
    for (CandidateFix& fix : line.fixes) {
      if (evidence.knows_no_result) fix.workaround = Workaround::hides_crash;
      if (swaps_export(fix.mutant)) fix.workaround = Workaround::swaps_export;
    }
  }
  for (const KillRow& row : evidence.rows) {
    if (row.is_classic)
      evidence.lines[code.location_of(*row.mutant.statement)].mutants.push_back(count_kills(row, evidence.suite));
  }
}

}  // namespace mbfl
