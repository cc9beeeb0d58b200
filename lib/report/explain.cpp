#include "report/explain.hpp"

#include <fmt/core.h>
#include <array>
#include <map>
#include <span>

#include "rank/combined.hpp"
#include "report/change.hpp"

namespace mbfl {
namespace {

/// Where the mutant first changes its own statement.
std::size_t first_difference(const Mutant& mutant) {
  const Node& statement = *mutant.statement;
  for (const Edit& edit : mutant.edits) {
    if (edit.begin < statement.begin || edit.end > statement.end || !mutant.phrase.empty()) continue;
    const std::string_view old = mutant.file().text().substr(edit.begin, edit.end - edit.begin);
    const bool spans_lines = old.find('\n') != std::string_view::npos;
    return edit.begin + (spans_lines ? std::ranges::mismatch(old, edit.text).in1 - old.begin() : 0);
  }
  return statement.begin;
}

std::string reason_for(const Finding& finding) {
  return fmt::format("{} makes {} of {} failing inputs pass and breaks {} of {}", describe(finding.mutant),
                     with_separators(finding.fixed), with_separators(finding.tried.failing),
                     finding.broken == 0 ? "none" : with_separators(finding.broken),
                     with_separators(finding.tried.passing));
}

std::string reason_for(const LineEvidence& line, Split suite) {
  if (line.reached.failing == 0) return "no failing input reaches it";
  std::string reason = fmt::format("{} of {} failing inputs and {} of {} passing ones reach it", line.reached.failing,
                                   suite.failing, line.reached.passing, suite.passing);
  if (line.at_symptom > 0.5) reason += "; the program throws or hangs here";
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
  for (const Ranked& other : above.first(std::min<std::size_t>(above.size(), 3))) {
    for (const auto& [kind, related] : evidence.lines[other.location].relations) {
      if (related == location)
        return "; " + fmt::format(fmt::runtime(wordings.at(static_cast<std::size_t>(kind))),
                                  code.locations()[other.location].line);
    }
  }
  return {};
}

}  // namespace

std::string with_separators(std::int64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", with_separators(number / 1000), number % 1000);
}

void explain(const Codebase& code, const Evidence& evidence, const std::vector<Ranked>& ranking, Result& result) {
  std::map<const SourceFile*, std::string> names;
  for (const SourceFile* file : code.ranked_files()) names[file] = display_name(*file);
  for (const auto& [index, score] : ranking) {
    const Location& location = code.locations()[index];
    const Finding* finding = best_finding(evidence.lines[index]);
    Suspect suspect{names[location.file],
                    location.line,
                    score,
                    std::string(location.file->lines(location.line, location.line)),
                    finding != nullptr ? reason_for(*finding) : reason_for(evidence.lines[index], evidence.suite),
                    {}};
    const std::size_t offset =
        finding != nullptr ? first_difference(finding->mutant) : location.statements.front()->begin;
    suspect.exact_line = location.file->line_of(offset);
    suspect.column = location.file->column_of(offset);
    if (finding == nullptr)
      suspect.reason += relation_to(std::span(ranking).first(result.ranking.size()), index, code, evidence);
    if (evidence.lines[index].is_recent) suspect.reason += "; it has changed since the oracle's revision";
    if (finding != nullptr && finding->checked) suspect.fix = change_of(finding->mutant);
    if (result.ranking.empty() && finding != nullptr)
      result.confidence = finding->checked && finding->tried.failing + finding->tried.passing > 1 ? Confidence::repair
                                                                                                  : Confidence::partial;
    result.ranking.push_back(std::move(suspect));
  }
}

}  // namespace mbfl
