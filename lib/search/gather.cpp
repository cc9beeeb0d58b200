#include "search/gather.hpp"

#include "rank/relations.hpp"
#include "testbench/generated/clues.hpp"
#include "testbench/generated/exhaustive.hpp"
#include "testbench/generated/matrix/sweep.hpp"
#include "testbench/generated/measuring.hpp"
#include "testbench/generated/naturalness.hpp"
#include "testbench/generated/repair_search.hpp"
#include "testbench/generated/schedule.hpp"
#include "testbench/generated/second_edit.hpp"
#include "testbench/generated/solving.hpp"

namespace mbfl {
namespace {

constexpr Steps fallback_matrix_work = 12'000'000;
constexpr Steps switch_work = 3'000'000;

/// The suspects, those with a partial repair before the others.
std::vector<const Node*> promising_first(Inquiry& inquiry) {
  std::vector<const Node*> statements = inquiry.suspects();
  std::stable_partition(statements.begin(), statements.end(),
                        [&](const Node* statement) { return !inquiry.evidence_at(*statement).findings.empty(); });
  return statements;
}

void gather_for_combined(Inquiry& inquiry) {
  const Parts& parts = inquiry.setting.parts;
  locate_symptom(inquiry);
  note_recent_changes(inquiry);

  std::vector<Candidate> partials = search_for_repairs(inquiry, parts.widest_tier);
  if (parts.naturalness) weigh_rival_repairs(inquiry);
  separate_rivals(inquiry);
  if (has_repair(inquiry.evidence) || !parts.weaker_evidence) return;

  measure_partial_repairs(inquiry, std::move(partials));
  measure_kills(inquiry, promising_first(inquiry), {fallback_matrix_work, schedule::kill_matrix});
  measure_switches(inquiry, inquiry.suspects(), {switch_work, schedule::switching});
  search_for_second_edit(inquiry);
}

}  // namespace

void gather_evidence(Inquiry& inquiry) {
  const Setting& setting = inquiry.setting;
  try {
    inquiry.gather_tests();
    inquiry.judge.confirm(inquiry.pool.reported());
    if (setting.seeks_repairs()) gather_for_combined(inquiry);
    const std::vector<const Node*> share = setting.own_share(inquiry.suspects(), inquiry.code);
    if (setting.seeks_repairs() && setting.is_thorough()) search_exhaustively(inquiry, share);
    if (setting.technique.basis == Basis::kills) measure_kills(inquiry, share, {});
  } catch (const Interrupted&) {
    // Once mutants have been measured on a suite, the counts must stay that suite's.
    if (!inquiry.vocabulary) inquiry.choose_suite();
  }
  // Only now, since it depends on what the final suite reaches.
  if (setting.seeks_repairs()) relate_lines(inquiry.code, inquiry.evidence);
  settle(inquiry.code, inquiry.evidence);
}

void gather_details(Inquiry& inquiry) {
  try {
    inquiry.setting.deadline.check();
    measure_repairs(inquiry);
    if (std::ranges::none_of(inquiry.evidence.rows, &KillRow::is_classic))
      measure_kills(inquiry, promising_first(inquiry), {fallback_matrix_work, schedule::details});
  } catch (const Interrupted&) {
    // The rows so far will do.
  }
  settle(inquiry.code, inquiry.evidence);
}

}  // namespace mbfl
