#include "testbench/generated/second_edit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "mbfl/error.hpp"
#include "mutate/operators.hpp"
#include "rank/combined.hpp"
#include "testbench/generated/matrix/kill_matrix.hpp"
#include "testbench/generated/repair_search.hpp"
#include "testbench/generated/time_shares.hpp"

namespace mbfl {
namespace {

constexpr std::size_t max_attempts = 2;

/// Candidate fixes that break nothing and leave every statement in its place, the likeliest half of a repair first.
std::vector<CandidateFix> first_halves(const Evidence& evidence) {
  const auto promise = [](const CandidateFix& fix) { return merit(fix) * std::exp(-0.3 * fix.mutant.cost); };
  std::vector<CandidateFix> halves;
  for (const LineEvidence& line : evidence.lines) {
    const CandidateFix* best = nullptr;
    for (const CandidateFix& fix : line.fixes) {
      const bool usable = fix.broken == 0 && fix.mutant.phrase.empty() && fix.mutant.edits.size() == 1;
      if (usable && (best == nullptr || promise(fix) > promise(*best))) best = &fix;
    }
    if (best != nullptr) halves.push_back(*best);
  }
  std::ranges::stable_sort(halves, std::greater(), promise);
  halves.resize(std::min(halves.size(), max_attempts));
  return halves;
}

/// Both as edits of the original text. `second` was made for the text after `first`.
Edits compose(const Edit& first, const Edits& second, const Node& edited_root) {
  const auto first_end = static_cast<std::uint32_t>(first.begin + first.text.size());
  Edits before;
  Edits after;
  Edits overlapping;
  for (const Edit& edit : second) {
    if (edit.end <= first.begin) {
      before.push_back(edit);
    } else if (edit.begin >= first_end) {
      after.push_back({edit.begin - first_end + first.end, edit.end - first_end + first.end, edit.text});
    } else {
      overlapping.push_back(edit);
    }
  }
  Node span;
  span.begin = overlapping.empty() ? first.begin : std::min(first.begin, overlapping.front().begin);
  span.end = overlapping.empty() ? first_end : std::max(first_end, overlapping.back().end);
  span.text = edited_root.text.substr(span.begin, span.end - span.begin);
  before.push_back({span.begin, span.end - first_end + first.end, edited_text(span, overlapping)});
  before.insert(before.end(), after.begin(), after.end());
  return before;
}

std::shared_ptr<const Test> remaining_failure(GeneratedTests& generated, const Mutant& mutant) {
  return find_counterexamples(generated.runner.session(0), Batch::of_one(mutant), generated.suite.failing,
                              generated.job.effort)
      .front();
}

/// Null if the engine refuses the edited program, which is ours and so no error of the user's.
std::unique_ptr<Codebase> runnable_edit(const GeneratedTests& generated, const Mutant& mutant, const Test& test) {
  try {
    auto edited = generated.code.edited(mutant.file(), mutant.edits);
    const Run run = make_engine(*edited, generated.job.engine, generated.job.deadline)
                        ->open(generated.job.deadline)
                        ->run(test.input, test.limit, nullptr);
    const bool hangs_anew = run.ending == Ending::timeout && test.actual.ending != Ending::timeout;
    const bool has_no_verdict = test.standard == Standard::passes_check && run.ruling == Ruling::undefined;
    return run.is_refused() || hangs_anew || has_no_verdict ? nullptr : std::move(edited);
  } catch (const Error&) {
    return nullptr;
  }
}

void complete(GeneratedTests& generated, const Mutant& first) {
  const auto failure = remaining_failure(generated, first);
  const auto edited = failure ? runnable_edit(generated, first, *failure) : nullptr;
  const auto& statements = generated.code.statements();
  if (!edited || edited->statements().size() != statements.size()) return;

  GeneratedTests rest(*edited, failure->input, generated.job);
  if (!rest.pool.reported().fails()) return;
  rest.gather_tests();
  for (const auto& test : generated.suite.all()) rest.pool.adopt(test->input);
  rest.pool.adopt(generated.pool.reported().input);
  rest.choose_suite();
  search_for_repairs(rest, std::min(Tier::likely, generated.job.parts.widest_tier));

  // A half that does nothing for the user's own input fixes some other difference.
  const auto rows = kill_rows(generated.runner.session(0), generated.purity, {first}, {generated.pool.tests().front()},
                              generated.job.effort);
  const bool is_first_beside_the_point = rows.front().kills == std::vector{Kill::none};
  for (const LineEvidence& line : rest.evidence.lines) {
    const CandidateFix* second = best_fix(line);
    if (second == nullptr || !second->checked) continue;
    const Node* other = statements[second->mutant.statement->statement_index];
    if (other->file != first.statement->file) continue;
    CandidateFix both = *second;
    both.mutant = {first.statement, two_edits, first.cost + second->mutant.cost,
                   compose(first.edits.front(), second->mutant.edits, second->mutant.file().root()),
                   fmt::format("{} on line {} and {} on line {}", describe(first), first.statement->line,
                               describe(second->mutant), other->line)};
    generated.evidence_at(*first.statement).fixes.push_back(both);
    both.mutant.statement = other;
    both.mutant.cost += is_first_beside_the_point ? -2 : 0.1;
    generated.evidence_at(*other).fixes.push_back(both);
  }
}

}  // namespace

void search_for_second_edit(GeneratedTests& generated) {
  for (const CandidateFix& half : first_halves(generated.evidence)) {
    if (!has_repair(generated.evidence) && !generated.job.deadline.cuts_short(share_of_time::second_edit))
      complete(generated, half.mutant);
  }
}

}  // namespace mbfl
