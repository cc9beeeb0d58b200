#include "rank/plausibility.hpp"

#include <set>

namespace mbfl {
namespace {

/// Given tests let most of the more expensive edits through by luck.
constexpr double max_plausible_cost = 3.7;
/// In cost. If another edit of the line is about as natural, the tests do not tell which is meant.
constexpr double min_lead_over_rivals = 0.7;
/// Where so many edits pass, the failing tests ask for little.
constexpr std::int64_t max_rivals = 3;
/// The commonest mistakes, such as `<` for `<=` and a missing `await`, are believed among any number of rivals.
constexpr double max_cost_among_many_rivals = 2;

bool has_close_rival(const CandidateFix& fix, const Evidence& evidence) {
  const LineEvidence& line = evidence.lines[evidence.code->location_of(*fix.mutant.statement)];
  return std::ranges::any_of(line.fixes, [&](const CandidateFix& other) {
    return other.checked && other.mutant.edits != fix.mutant.edits && other.workaround == Workaround::none &&
           other.mutant.cost < fix.mutant.cost + min_lead_over_rivals;
  });
}

}  // namespace

std::int64_t count_rivals(const CandidateFix& fix, const Evidence& evidence) {
  // An edit may stand at several lines.
  const auto identity_of = [](const Mutant& edit) {
    return std::tuple(&edit.file(), edit.edits.front().begin, edit.edits.back().end,
                      std::string_view(edit.edits.front().text));
  };
  std::set edits{identity_of(fix.mutant)};
  for (const LineEvidence& line : evidence.lines) {
    for (const CandidateFix& other : line.fixes) {
      if (other.checked) edits.insert(identity_of(other.mutant));
    }
  }
  return std::ssize(edits) - 1;
}

bool is_plausible(const CandidateFix& fix, double probability_of_line, const Evidence& evidence) {
  if (!fix.checked) return false;
  // An undo stands at every line of its change, which share the probability.
  if (fix.mutant.operator_id == revert_id) return true;
  if (probability_of_line < min_probability_of_a_fix) return false;
  if (!evidence.has_given_tests) return fix.tried.failing + fix.tried.passing > 1;
  if (fix.mutant.operator_id == undo_id) return true;
  const bool stands_out = fix.mutant.cost <= max_cost_among_many_rivals || count_rivals(fix, evidence) <= max_rivals;
  return fix.workaround == Workaround::none && fix.mutant.cost <= max_plausible_cost && stands_out &&
         !has_close_rival(fix, evidence);
}

}  // namespace mbfl
