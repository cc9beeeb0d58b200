#include "report/annotations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

namespace mbfl {

std::string_view confidence_text(Confidence confidence, const Result& result) {
  if (confidence == Confidence::repair)
    return result.runner.empty() ? "a repair that survived checking" : "a repair that makes the tests pass";
  return confidence == Confidence::partial ? "a partial repair" : "statistics only";
}

std::string origin_of(const GuiltyChange& change) {
  return change.commit.empty() ? "made since " + change.since
                               : fmt::format("commit {:.7}, {}", change.commit, change.subject);
}

std::vector<std::string> warnings_on(const Result& result) {
  // More warnings would crowd out the ranking.
  constexpr std::size_t max_named = 5;
  std::vector<std::string> warnings;
  for (const auto& [file, reason] : std::span(result.unranked).first(std::min(result.unranked.size(), max_named)))
    warnings.push_back(fmt::format("Not ranked, although a failing test ran it: {} ({})", file, reason));
  if (result.unranked.size() > max_named)
    warnings.push_back(fmt::format("Nor are {} more files.", result.unranked.size() - max_named));
  if (!warnings.empty()) warnings.emplace_back("The fault may be there, and not in the lines that follow.");
  return warnings;
}

std::vector<std::string> remarks_on(const Result& result) {
  std::vector<std::string> remarks;
  if (result.completion != Completion::complete) {
    const bool cancelled = result.completion == Completion::cancelled;
    remarks.push_back(fmt::format("{}: this is the ranking so far.",
                                  cancelled ? "Interrupted" : "The time limit cut the search short"));
  }
  for (const std::string& name : result.flaky_tests) remarks.push_back("Flaky, and left out: " + name);
  for (const std::string& note : result.notes) remarks.push_back("Note: " + note);
  return remarks;
}

std::vector<Annotation> annotations_of(const Result& result, std::size_t top) {
  std::vector<Annotation> annotations;
  std::set<std::pair<std::string_view, int>> seen;
  const auto add = [&](const std::vector<Suspect>& ranking, Confidence confidence, std::size_t group,
                       std::size_t index) {
    if (index >= ranking.size() || (index > 0 && ranking[index].score <= 0)) return;
    const Suspect& suspect = ranking[index];
    if (!seen.emplace(suspect.file, suspect.line).second) return;
    const auto change = std::ranges::find(result.guilty_changes, group, &GuiltyChange::group);
    const std::string origin =
        change != result.guilty_changes.end() ? fmt::format(" Guilty change: {}.", origin_of(*change)) : "";
    annotations.push_back({&suspect, index + 1,
                           index == 0 ? fmt::format("Likely fault: {}. Confidence: {}.{}", suspect.reason,
                                                    confidence_text(confidence, result), origin)
                                      : fmt::format("Suspect {}: {}.", index + 1, suspect.reason)});
  };
  for (std::size_t index = 0; index < std::min(top, result.ranking.size()); ++index) {
    if (result.groups.size() < 2) add(result.ranking, result.confidence, 0, index);
    for (std::size_t i = 0; result.groups.size() > 1 && i < result.groups.size(); ++i)
      add(result.groups[i].ranking, result.groups[i].confidence, i, index);
  }
  return annotations;
}

}  // namespace mbfl
