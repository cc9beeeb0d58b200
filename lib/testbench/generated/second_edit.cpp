#include "testbench/generated/second_edit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "mbfl/error.hpp"
#include "mutate/operators.hpp"
#include "rank/combined.hpp"
#include "testbench/generated/matrix/kill_matrix.hpp"
#include "testbench/generated/repair_search.hpp"
#include "testbench/generated/schedule.hpp"

namespace mbfl {
namespace {

constexpr std::size_t most_attempts = 2;

/// Findings that break nothing and leave every statement in its place, the likeliest half of a repair first.
std::vector<Finding> first_halves(const Evidence& evidence) {
  const auto promise = [](const Finding& finding) { return merit(finding) * std::exp(-0.3 * finding.mutant.cost); };
  std::vector<Finding> halves;
  for (const LineEvidence& line : evidence.lines) {
    const Finding* best = nullptr;
    for (const Finding& finding : line.findings) {
      const bool usable = finding.broken == 0 && finding.mutant.phrase.empty() && finding.mutant.edits.size() == 1;
      if (usable && (best == nullptr || promise(finding) > promise(*best))) best = &finding;
    }
    if (best != nullptr) halves.push_back(*best);
  }
  std::ranges::stable_sort(halves, std::greater(), promise);
  halves.resize(std::min(halves.size(), most_attempts));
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

std::shared_ptr<const Test> remaining_failure(Inquiry& inquiry, const Mutant& mutant) {
  return find_counterexamples(inquiry.runner.session(0), Batch::of_one(mutant), inquiry.suite.failing,
                              inquiry.setting.effort)
      .front();
}

/// Null if the engine refuses the edited program, which is ours and so no error of the user's.
std::unique_ptr<Codebase> runnable_edit(const Inquiry& inquiry, const Mutant& mutant, const Test& test) {
  try {
    auto edited = inquiry.code.edited(mutant.file(), mutant.edits);
    const Run run = make_engine(*edited, inquiry.setting.engine, inquiry.setting.deadline)
                        ->open(inquiry.setting.deadline)
                        ->run(test.input, test.limit, nullptr);
    const bool hangs_anew = run.ending == Ending::timeout && test.actual.ending != Ending::timeout;
    const bool has_no_verdict = test.standard == Standard::passes_check && run.ruling == Ruling::undefined;
    return run.is_refused() || hangs_anew || has_no_verdict ? nullptr : std::move(edited);
  } catch (const Error&) {
    return nullptr;
  }
}

void complete(Inquiry& inquiry, const Mutant& first) {
  const auto failure = remaining_failure(inquiry, first);
  const auto edited = failure ? runnable_edit(inquiry, first, *failure) : nullptr;
  const auto& statements = inquiry.code.statements();
  if (!edited || edited->statements().size() != statements.size()) return;

  Inquiry rest(*edited, failure->input, inquiry.setting);
  if (!rest.pool.reported().fails()) return;
  rest.gather_tests();
  for (const auto& test : inquiry.suite.all()) rest.pool.adopt(test->input);
  rest.pool.adopt(inquiry.pool.reported().input);
  rest.choose_suite();
  search_for_repairs(rest, std::min(Tier::likely, inquiry.setting.parts.widest_tier));

  // A half that does nothing for the user's own input mends some other difference.
  const auto rows = kill_rows(inquiry.runner.session(0), inquiry.purity, {first}, {inquiry.pool.tests().front()},
                              inquiry.setting.effort);
  const bool is_first_beside_the_point = rows.front().kills == std::vector{Kill::none};
  for (const LineEvidence& line : rest.evidence.lines) {
    const Finding* second = best_finding(line);
    if (second == nullptr || !second->checked) continue;
    const Node* other = statements[second->mutant.statement->statement_index];
    if (other->file != first.statement->file) continue;
    Finding both = *second;
    both.mutant = {first.statement, two_edits, first.cost + second->mutant.cost,
                   compose(first.edits.front(), second->mutant.edits, second->mutant.file().root()),
                   fmt::format("{} on line {} and {} on line {}", describe(first), first.statement->line,
                               describe(second->mutant), other->line)};
    inquiry.evidence_at(*first.statement).findings.push_back(both);
    both.mutant.statement = other;
    both.mutant.cost += is_first_beside_the_point ? -2 : 0.1;
    inquiry.evidence_at(*other).findings.push_back(both);
  }
}

}  // namespace

void search_for_second_edit(Inquiry& inquiry) {
  for (const Finding& half : first_halves(inquiry.evidence)) {
    if (!has_repair(inquiry.evidence) && !inquiry.setting.deadline.cuts_short(schedule::second_edit))
      complete(inquiry, half.mutant);
  }
}

}  // namespace mbfl
