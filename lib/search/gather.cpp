#include "search/gather.hpp"

#include "matrix/sweep.hpp"
#include "rank/ranking.hpp"
#include "search/measuring.hpp"
#include "search/naturalness.hpp"
#include "search/relations.hpp"
#include "search/repair_search.hpp"
#include "search/second_edit.hpp"

namespace mbfl {
namespace {

constexpr Steps fallback_matrix_work = 12'000'000;

/// The suspects, those with a partial repair before the others.
std::vector<const Node*> promising_first(Inquiry& inquiry) {
  std::vector<const Node*> statements = inquiry.suspects();
  std::stable_partition(statements.begin(), statements.end(),
                        [&](const Node* statement) { return !inquiry.evidence_at(*statement).findings.empty(); });
  return statements;
}

void gather_for_combined(Inquiry& inquiry) {
  const Parts& parts = inquiry.setting.parts;
  const bool thorough = inquiry.setting.options.thorough;
  if (parts.symptom) locate_symptom(inquiry);
  note_recent_changes(inquiry);
  if (parts.relations) relate_lines(inquiry);
  std::vector<Candidate> partials = search_for_repairs(inquiry, parts.widest_tier);
  if (parts.naturalness) weigh_rival_repairs(inquiry);
  if (has_repair(inquiry.evidence) && !thorough) return;

  if (parts.partial_repairs) measure_partial_repairs(inquiry, std::move(partials));
  if (parts.kill_matrix)
    measure_kills(inquiry, promising_first(inquiry), thorough ? Budget() : Budget{fallback_matrix_work, 0.94});
  if (parts.switching) measure_switches(inquiry);
  if (parts.second_edit) search_for_second_edit(inquiry);
}

}  // namespace

Completion gather_evidence(Inquiry& inquiry) {
  const Technique technique = inquiry.setting.options.technique;
  try {
    inquiry.gather_tests();
    inquiry.judge.confirm(inquiry.pool.reported());
    if (technique == Technique::combined) gather_for_combined(inquiry);
    if (needs_kill_matrix(technique)) measure_kills(inquiry, inquiry.suspects(), {});
    if (!inquiry.setting.deadline.has_cut()) return Completion::complete;
  } catch (const Interrupted&) {
    // Once mutants have been measured on a suite, the counts must stay that suite's.
    if (!inquiry.vocabulary) inquiry.choose_suite();
  }
  return inquiry.setting.deadline.cancelled() ? Completion::cancelled : Completion::time_limit;
}

}  // namespace mbfl
