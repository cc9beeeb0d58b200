// Everything but a ranking, as text.
#include <fmt/format.h>

#include "report/explain.hpp"
#include "report/formats.hpp"
#include "report/painter.hpp"
#include "value/tokens.hpp"
#include "value/unicode.hpp"

namespace mbfl {

std::string text_report(const Comparison& comparison, const ReportOptions& options) {
  const Painter paint{options.colour};
  return fmt::format("{} {}\n{} {}\n{} {}\n{}\n", paint(Style::bold, "Input:"), paint(comparison.input.json()),
                     paint(Style::bold, "Program:"), paint(comparison.program), paint(Style::bold, "Oracle:"),
                     paint(comparison.oracle),
                     comparison.agree() ? paint(Style::green, "They agree.")
                                        : paint(Style::red, "They DISAGREE: the input reveals the fault."));
}

std::string text_report(const std::vector<CaseScore>& scores, const ReportOptions& options) {
  const Painter paint{options.colour};
  std::size_t width = std::string_view("example").size();
  for (const CaseScore& score : scores) width = std::max(width, display_width(paint(score.name)));
  std::string out = paint(Style::bold, fmt::format("{:<{}}  rank  points     time", "example", width)) + "\n";
  for (const auto& [name, grade, seconds, confidence, error] : scores) {
    out += fmt::format("{:<{}}  {:>4}  {:>6.2f}  {:>6.2f}s{}\n", paint(name), width,
                       grade.rank ? std::to_string(*grade.rank) : "-", grade.points, seconds,
                       error.empty() ? "" : "  " + paint(Style::red, error));
  }
  return out + fmt::format("total: {:.2f} / {}\n", total_points(scores), scores.size());
}

std::string text_report(const std::vector<LocationInfo>& locations, const ReportOptions& options) {
  const Painter paint{options.colour};
  std::string out;
  std::int64_t count = 0;
  for (const LocationInfo& location : locations) {
    out += fmt::format("{}  {}\n", paint(Style::cyan, fmt::format("{}:{}", location.file, location.line)),
                       paint(excerpt(unindented(location.source), longest_source)));
    for (const auto& [id, operator_id, description] : location.mutants) {
      out += fmt::format("  {}  {:<17} {}\n", paint(Style::yellow, id), operator_id, paint(description));
    }
    count += std::ssize(location.mutants);
  }
  return out +
         fmt::format("{} mutants at {} locations\n", with_separators(count), with_separators(std::ssize(locations)));
}

std::string text_report(const Fix& change, const ReportOptions& options) {
  const Painter paint{options.colour};
  if (change.patch.empty()) return diff_lines(change, "", paint);
  std::string out;
  for (auto line : lines_of(change.patch)) {
    const std::size_t end = line.size() - (line.ends_with("\r\n") ? 2 : 1);
    const auto text = line.substr(0, end);
    out += line.starts_with('-')   ? paint(Style::red, text)
           : line.starts_with('+') ? paint(Style::green, text)
                                   : paint(text);
    out += line.substr(end);
  }
  return out;
}

}  // namespace mbfl
