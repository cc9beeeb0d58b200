#include "testbench/project/outcome_table.hpp"

#include <map>
#include <numeric>
#include <utility>

#include "mutate/operators.hpp"
#include "mutate/style.hpp"
#include "rank/tally.hpp"

namespace mbfl::suite {

OutcomeTable::OutcomeTable(Replayer& replayer, Monitor& monitor, Evidence& evidence)
    : replayer_(replayer), monitor_(monitor), evidence_(evidence), all_(evidence.tests.size()) {
  std::iota(all_.begin(), all_.end(), 0);
  failing_.assign(all_.begin(), all_.begin() + evidence.suite.failing);
}

Kills OutcomeTable::kills_of(const KillRow& row) const { return count_kills(row, evidence_.suite); }

std::vector<KillRow*> OutcomeTable::best_of_each_statement(std::vector<KillRow*> rows, int count) const {
  std::ranges::stable_sort(rows, {}, [&](const KillRow* row) {
    const Kills kills = kills_of(*row);
    return std::tuple(kills.broken > 0, -kills.fixed, kills.broken, row->mutant.cost);
  });
  std::map<const Node*, int> taken;
  std::erase_if(
      rows, [&](const KillRow* row) { return ++taken[row->mutant.statement] > count && !row->mutant.is_deletion(); });
  return rows;
}

void OutcomeTable::enter(const std::vector<KillRow*>& rows) {
  const std::size_t first = evidence_.rows.size();
  for (KillRow* row : rows) evidence_.rows.push_back(std::exchange(*row, {}));
  for (KillRow& row : std::span(evidence_.rows).subspan(first)) {
    if (kills_of(row).fixed == 0 || kills_of(row).broken > 0 || monitor_.is_out_of_time(1)) continue;
    const bool is_dispensable = std::ranges::any_of(evidence_.rows, [&](const KillRow& other) {
      return other.mutant.statement == row.mutant.statement && other.mutant.is_deletion() && other.kills == row.kills;
    });
    // A pair has paid for its style with its second edit.
    row.mutant.cost +=
        (row.mutant.operator_id == two_edits ? 0 : style_cost(row.mutant)) + (is_dispensable ? dispensable_cost : 0);
  }
}

void OutcomeTable::try_cold(std::vector<KillRow> rows, bool wants_all_changes) {
  std::vector<KillRow*> tried = pointers_to(rows);
  replayer_.run_cold(tried, failing_);
  std::erase_if(tried, [&](const KillRow* row) {
    const Kills kills = kills_of(*row);
    const bool does_not_parse = row->kills.front() == Kill::untried;
    return kills.fixed == 0 && (!row->is_classic || does_not_parse || (kills.changed > 0 && !wants_all_changes));
  });
  std::vector<KillRow*> changing = tried;
  std::erase_if(changing,
                [&](const KillRow* row) { return kills_of(*row).changed == 0 || failing_.size() == all_.size(); });
  try {
    replayer_.run_cold(changing, all_);
  } catch (const Interrupted&) {
    enter(tried);
    throw;
  }
  for (std::size_t i = 0; i < tried.size() && replayer_.cold_runs_confirm(); ++i)
    confirmed_.insert(evidence_.rows.size() + i);
  enter(tried);
}

bool OutcomeTable::confirm(const std::vector<Mutant>& mutants) {
  std::vector<KillRow*> rows;
  for (std::size_t i = 0; i < evidence_.rows.size(); ++i) {
    const Mutant& own = evidence_.rows[i].mutant;
    const auto is_own = [&](const Mutant& mutant) {
      return &mutant.file() == &own.file() && mutant.edits == own.edits;
    };
    if (own.operator_id != revert_id && std::ranges::any_of(mutants, is_own) && confirmed_.insert(i).second)
      rows.push_back(&evidence_.rows[i]);
  }
  if (rows.empty()) return false;
  monitor_.report_step(phase::check, "a replay can mislead, so leading edits are run the way the user will run them");
  replayer_.confirm(rows);
  return true;
}

}  // namespace mbfl::suite
