#include "report/explain.hpp"

#include <fmt/format.h>
#include <array>
#include <map>
#include <span>

#include "base/tokens.hpp"
#include "explain/explainer.hpp"
#include "rank/fixes.hpp"
#include "rank/plausibility.hpp"
#include "report/change.hpp"
#include "report/guilty_change.hpp"
#include "report/painter.hpp"
#include "syntax/functions.hpp"

namespace mbfl {
namespace {

/// The claim must be true of most failing tests.
constexpr double min_share_at_symptom = 0.5;
/// Only a relation to one of the very first lines explains a rank.
constexpr std::size_t max_leading_lines = 3;

struct Span {
  std::size_t begin;
  std::size_t end;
};

/// The statement up to the first one nested in it, or to the end of its first line.
Span head_of(const Node& statement) {
  std::size_t end = statement.begin + before_line_break(statement.text).size();
  for (const Node* child : statement.children) {
    if (child->statement_index >= 0 || child->is(Kind::block)) end = std::min<std::size_t>(end, child->begin);
  }
  const std::string_view head = statement.text.substr(0, end - statement.begin);
  return {statement.begin, statement.begin + head.find_last_not_of(" \t") + 1};
}

/// What the mutant first changes in its own statement.
Span first_difference(const Mutant& mutant) {
  const Node& statement = *mutant.statement;
  for (const Edit& edit : mutant.edits) {
    if (edit.begin < statement.begin || edit.end > statement.end || !mutant.phrase.empty()) continue;
    const std::string_view old = mutant.file().text().substr(edit.begin, edit.end - edit.begin);
    const bool spans_lines = old.find('\n') != std::string_view::npos;
    return {static_cast<std::size_t>(edit.begin +
                                     (spans_lines ? std::ranges::mismatch(old, edit.text).in1 - old.begin() : 0)),
            edit.end};
  }
  return head_of(statement);
}

void point_at(Span span, const SourceFile& file, Suspect& suspect) {
  suspect.line_in_git = file.line_in_git(span.begin);
  suspect.begin = {file.line_of(span.begin), file.column_of(span.begin)};
  suspect.end = {file.line_of(span.end), file.column_of(span.end)};
  suspect.source_at_begin = file.lines(suspect.begin.line, suspect.begin.line);
}

std::string_view doubt_about(const CandidateFix& fix) {
  if (fix.mutant.breaks_types) return ", but it fails the type check";
  if (fix.agreement == Agreement::departs)
    return ", but with other arguments it gives results that neither version does";
  constexpr std::array<std::string_view, 4> by_workaround = {
      "", ", but it may only hide the crash", ", but it switches a check off", ", but it swaps an export"};
  return by_workaround.at(static_cast<std::size_t>(fix.workaround));
}

std::string reason_for(const CandidateFix& fix, std::string_view noun) {
  return fmt::format("{} makes {} of {} failing {} pass and breaks {} of {}{}", describe(fix.mutant),
                     with_separators(fix.fixed), with_separators(fix.tried.failing), noun,
                     fix.broken == 0 ? "none" : with_separators(fix.broken), with_separators(fix.tried.passing),
                     doubt_about(fix));
}

/// The tests that reach any of its statements.
TestCounts reaching_any(const Location& location, const Evidence& evidence) {
  TestCounts counts;
  for (const TestRecord& test : evidence.tests) {
    if (std::ranges::any_of(location.statements, [&](const Node* statement) { return test.reaches(*statement); }))
      ++(test.fails ? counts.failing : counts.passing);
  }
  return counts;
}

std::string reason_for(std::size_t location, const Evidence& evidence, std::string_view noun) {
  const LineEvidence& line = evidence.lines[location];
  const Location& place = evidence.code->locations()[location];
  const TestCounts reached = place.statements.size() > 1 ? reaching_any(place, evidence) : line.reached;
  if (reached.failing == 0) return fmt::format("none of the failing {} reaches it", noun);
  std::string reason = fmt::format("{} of {} failing {} and {} of {} passing ones reach it", reached.failing,
                                   evidence.suite.failing, noun, reached.passing, evidence.suite.passing);
  if (reached != line.reached)
    reason +=
        fmt::format(", but only {} and {} reach one of its statements", line.reached.failing, line.reached.passing);
  if (line.at_symptom > min_share_at_symptom) reason += "; the program throws or hangs here";
  if (line.switchable > 0) reason += "; negating its condition once makes some pass";
  if (line.streak > 0) reason += "; an edit here makes some pass, but not all";
  return reason;
}

/// How a line relates to one of those ranked first, from which it may have its place. Empty if it does not.
std::string relation_to(std::span<const Ranked> above, std::size_t location, const Codebase& code,
                        const Evidence& evidence) {
  constexpr std::array<std::string_view, 6> wordings = {"it declares a variable that line {} reads",
                                                        "it calls the function of line {}",
                                                        "it returns a value to line {}",
                                                        "it comes just before line {}",
                                                        "it comes just after line {}",
                                                        "line {} guards it"};
  for (const Ranked& other : above.first(std::min<std::size_t>(above.size(), max_leading_lines))) {
    for (const auto& [kind, related] : evidence.lines[other.location].relations) {
      if (related == location)
        return "; " + fmt::format(fmt::runtime(wordings.at(static_cast<std::size_t>(kind))),
                                  code.locations()[other.location].line);
    }
  }
  return {};
}

}  // namespace

std::vector<Suspect> explain(const Evidence& evidence, const std::vector<Ranked>& ranking, const Technique& technique) {
  const Codebase& code = *evidence.code;
  const std::string_view noun = evidence.has_given_tests ? "tests" : "inputs";
  std::map<const SourceFile*, std::string> names;
  for (const SourceFile* file : code.ranked_files()) names[file] = display_name(*file);
  Explainer explainer(evidence);
  std::vector<Suspect> suspects;
  for (const auto& [index, score] : ranking) {
    const auto& [file, line, statements] = code.locations()[index];
    Suspect suspect{names[file], line, score, std::string(file->lines(line, line)), {}, {}};
    if (technique.basis == Basis::repairs) suspect.probability = score;
    suspect.function = name_of_function_around(*statements.front());
    const Regression* regression = evidence.regression();
    const CandidateFix* fix = fix_to_show(evidence.lines[index], evidence);
    // An edit that breaks tests says less than an undo that breaks none.
    if (fix != nullptr && fix->broken > 0 && regression != nullptr && regression->is_dispensable() &&
        regression->guilty.contains(index))
      fix = nullptr;
    if (fix != nullptr) {
      suspect.reason = reason_for(*fix, noun);
      Fix& shown = (fix->checked ? suspect.fix : suspect.partial_fix).emplace(change_of(fix->mutant));
      shown.is_plausible = is_plausible(*fix, suspect.probability.value_or(0), evidence);
      shown.rivals = fix->checked ? count_rivals(*fix, evidence) : 0;
      shown.still_failing = fix->tried.failing - fix->fixed;
      shown.broken_tests = fix->broken;
      point_at(first_difference(fix->mutant), *file, suspect);
    } else {
      suspect.reason = reason_for(index, evidence, noun) +
                       relation_to(std::span(ranking).first(suspects.size()), index, code, evidence);
      point_at(head_of(*statements.front()), *file, suspect);
    }
    const std::string history = regression != nullptr ? history_of_line(*regression, index) : "";
    if (!history.empty() && (fix == nullptr || fix->mutant.operator_id != revert_id)) suspect.reason += "; " + history;
    if (suspects.size() < max_explained_lines)
      suspect.explanation = explainer.explain(code.locations()[index], fix != nullptr ? &fix->mutant : nullptr);
    suspects.push_back(std::move(suspect));
  }
  return suspects;
}

std::optional<Mutant> leading_repair(const Evidence& evidence, const std::vector<Ranked>& ranking) {
  const CandidateFix* fix = fix_to_show(evidence.lines[ranking.front().location], evidence);
  return fix != nullptr && fix->checked ? std::optional(fix->mutant) : std::nullopt;
}

Confidence confidence_in(const Evidence& evidence, const std::vector<Ranked>& ranking) {
  const CandidateFix* fix = best_fix(evidence.lines[ranking.front().location]);
  const Regression* regression = evidence.regression();
  const bool is_guilty = regression != nullptr && regression->guilty.contains(ranking.front().location);
  if (fix == nullptr) return is_guilty ? Confidence::partial : Confidence::statistics;
  return fix->checked && fix->tried.failing + fix->tried.passing > 1 ? Confidence::repair : Confidence::partial;
}

}  // namespace mbfl
