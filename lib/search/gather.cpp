#include "search/gather.hpp"

#include "rank/relations.hpp"
#include "testbench/generated/clues.hpp"
#include "testbench/generated/exhaustive.hpp"
#include "testbench/generated/matrix/sweep.hpp"
#include "testbench/generated/measuring.hpp"
#include "testbench/generated/naturalness.hpp"
#include "testbench/generated/repair_search.hpp"
#include "testbench/generated/second_edit.hpp"
#include "testbench/generated/solving.hpp"
#include "testbench/generated/time_shares.hpp"

namespace mbfl {
namespace {

constexpr Steps fallback_matrix_work = 12'000'000;
constexpr Steps switch_work = 3'000'000;

/// The suspects, those with a partial repair before the others.
std::vector<const Node*> promising_first(GeneratedTests& generated) {
  std::vector<const Node*> statements = generated.suspects();
  std::stable_partition(statements.begin(), statements.end(),
                        [&](const Node* statement) { return !generated.evidence_at(*statement).fixes.empty(); });
  return statements;
}

void gather_for_combined(GeneratedTests& generated) {
  const Parts& parts = generated.job.parts;
  locate_symptom(generated);
  note_recent_changes(generated);

  std::vector<Candidate> partials = search_for_repairs(generated, parts.widest_tier);
  if (parts.naturalness) weigh_rival_repairs(generated);
  separate_rivals(generated);
  if (has_repair(generated.evidence) || !parts.weaker_evidence) return;

  measure_partial_repairs(generated, std::move(partials));
  measure_kills(generated, promising_first(generated), {fallback_matrix_work, share_of_time::kill_matrix});
  measure_switches(generated, generated.suspects(), {switch_work, share_of_time::switching});
  search_for_second_edit(generated);
}

}  // namespace

void gather_evidence(GeneratedTests& generated) {
  const OracleJob& job = generated.job;
  try {
    generated.gather_tests();
    generated.labeler.confirm(generated.pool.reported());
    if (job.seeks_repairs()) gather_for_combined(generated);
    const std::vector<const Node*> share = job.own_share(generated.suspects(), generated.code);
    if (job.seeks_repairs() && job.is_thorough()) search_exhaustively(generated, share);
    if (job.technique.basis == Basis::kills) measure_kills(generated, share, {});
  } catch (const Interrupted&) {
    // Once mutants have been measured on a suite, the counts must stay that suite's.
    if (!generated.ingredients) generated.choose_suite();
  }
  // Only now, since it depends on what the final suite reaches.
  if (job.seeks_repairs()) relate_lines(generated.code, generated.evidence);
  settle(generated.code, generated.evidence);
}

void gather_details(GeneratedTests& generated) {
  try {
    generated.job.deadline.check();
    measure_repairs(generated);
    if (std::ranges::none_of(generated.evidence.rows, &KillRow::is_classic))
      measure_kills(generated, promising_first(generated), {fallback_matrix_work, share_of_time::details});
  } catch (const Interrupted&) {
    // The rows so far will do.
  }
  settle(generated.code, generated.evidence);
}

}  // namespace mbfl
