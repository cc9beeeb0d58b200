#include "api/gather.hpp"

#include "rank/relations.hpp"
#include "search/search.hpp"
#include "testbench/generated/clues.hpp"
#include "testbench/generated/exhaustive.hpp"
#include "testbench/generated/generated_bench.hpp"
#include "testbench/generated/measuring.hpp"
#include "testbench/generated/time_shares.hpp"

namespace mbfl {
namespace {

/// In steps. The rows are only shown.
constexpr Steps work_for_details = 12'000'000;

void gather_for_combined(GeneratedTests& generated) {
  locate_symptom(generated);
  note_recent_changes(generated);
  GeneratedBench bench(generated);
  seek_repairs(bench, generated.job);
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
      measure_kills(generated, generated.promising_suspects(), {work_for_details, share_of_time::details});
  } catch (const Interrupted&) {
    // The rows so far will do.
  }
  settle(generated.code, generated.evidence);
}

}  // namespace mbfl
