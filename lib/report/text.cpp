#include <fmt/format.h>

#include "report/explain.hpp"
#include "report/formats.hpp"
#include "value/number.hpp"
#include "value/tokens.hpp"
#include "value/unicode.hpp"

namespace mbfl {
namespace {

constexpr std::size_t longest_value = 200;
constexpr std::size_t longest_source = 110;

enum class Style { bold = 1, dim = 2, red = 31, green = 32, yellow = 33, cyan = 36 };

/// Everything that is printed passes through here, and so is made printable.
struct Painter {
  bool colour;

  std::string operator()(std::string_view text) const { return printable(text); }
  std::string operator()(Style style, std::string_view text) const {
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), printable(text)) : printable(text);
  }
};

/// At most `length` bytes from about `start`, with an ellipsis where text is left out.
std::string excerpt(std::string_view text, std::size_t length, std::size_t start = 0) {
  const auto boundary = [&](std::size_t at) {
    while (at < text.size() && is_continuation_byte(text[at])) --at;
    return std::min(at, text.size());
  };
  const std::size_t begin = boundary(start);
  const std::size_t end = boundary(start + length);
  return fmt::format("{}{}{}", begin > 0 ? "…" : "", text.substr(begin, end - begin), end < text.size() ? "…" : "");
}

std::string unfolded(std::string_view output) {
  std::string line;
  for (const auto part : lines_of(output)) {
    const auto text = part.substr(std::min(part.find_first_not_of(' '), part.size()));
    line.append(text.substr(0, text.find('\n'))).append(text.ends_with('\n') ? " " : "");
  }
  return line;
}

std::string_view trimmed(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

/// Each on one line, and cut to the place where the outputs first differ.
std::string summary(const Comparison& comparison, std::string_view input_label, std::string_view indent,
                    const Painter& paint) {
  const std::string program = unfolded(comparison.program);
  const std::string oracle = unfolded(comparison.oracle);
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(program, oracle).in1 - program.begin());
  const std::size_t start = same < longest_value - 40 ? 0 : same - longest_value / 2;
  return fmt::format("{} {}\n{}{} {}\n{}{} {}\n", paint(Style::bold, input_label),
                     paint(excerpt(comparison.input.json(), indent.empty() ? longest_value : 10 * longest_value)),
                     indent, paint(Style::bold, "Program:"), paint(excerpt(program, longest_value, start)), indent,
                     paint(Style::bold, "Oracle:"), paint(excerpt(oracle, longest_value, start)));
}

std::string diff_lines(const Fix& fix, const Painter& paint) {
  const std::size_t margin = fix.before.find_first_not_of(" \t");
  std::string out;
  const auto add = [&](const std::string& text, std::string_view mark, Style style) {
    for (auto line : lines_of(text)) {
      line.remove_prefix(std::min({margin, line.find_first_not_of(" \t"), line.size()}));
      out += "      " +
             paint(style, fmt::format("{} {}", mark, excerpt(line.substr(0, line.find('\n')), 2 * longest_source))) +
             "\n";
    }
  };
  add(fix.before, "-", Style::red);
  add(fix.after, "+", Style::green);
  return out;
}

std::string ranking_lines(const Result& result, std::size_t top, const Painter& paint) {
  std::string out;
  for (std::size_t i = 0; i < std::min(top, result.ranking.size()); ++i) {
    const Suspect& suspect = result.ranking[i];
    out += fmt::format("{:>3}. {}  {}  {}\n      {}\n", i + 1,
                       paint(Style::cyan, fmt::format("{}:{}", suspect.file, suspect.line)),
                       paint(Style::dim, fmt::format("{:.3f}", suspect.score)),
                       paint(excerpt(trimmed(suspect.source), longest_source)),
                       i == 0 ? paint(suspect.reason) : paint(Style::dim, suspect.reason));
    if (suspect.exact_line != suspect.line)
      out += "      at " +
             paint(Style::cyan, fmt::format("{}:{}:{}", suspect.file, suspect.exact_line, suspect.column)) + "\n";
    if (suspect.fix) out += diff_lines(*suspect.fix, paint);
  }
  return out;
}

std::string confidence_line(const Result& result, const Painter& paint) {
  const auto rivals =
      std::ranges::count_if(result.ranking, [](const Suspect& suspect) { return suspect.fix.has_value(); }) - 1;
  switch (result.confidence) {
    case Confidence::repair:
      return paint(Style::green, "a repair that survived checking") +
             (rivals > 0 ? fmt::format("; {} other line{} one too", rivals, rivals > 1 ? "s have" : " has") : "");
    case Confidence::partial: return paint(Style::yellow, "a partial repair");
    default: return paint(Style::yellow, "statistics only");
  }
}

std::string grade_line(const Grade& grade) {
  return fmt::format("Rank of the fault (line{} {}): {} ({} points)\n", grade.fault.size() > 1 ? "s" : "",
                     fmt::join(grade.fault, ", "), grade.rank ? std::to_string(*grade.rank) : "none",
                     number_text(grade.points));
}

}  // namespace

std::string text_report(const Result& result, const ReportOptions& options) {
  const Painter paint{options.colour};
  std::string out =
      summary(result.reported, "Input:", "", paint) + "\n" + summary(result.reduced, "Reduced input:", "  ", paint);
  out += fmt::format("\n{}\n{}\n",
                     paint(Style::bold, fmt::format("Most suspicious lines ({}):", name_of(result.technique))),
                     ranking_lines(result, options.top, paint));
  out += "Confidence: " + confidence_line(result, paint) + "\n";
  if (result.completion != Completion::complete) {
    const bool cancelled = result.completion == Completion::cancelled;
    out += paint(Style::yellow, fmt::format("{}: this is the ranking so far.",
                                            cancelled ? "Interrupted" : "The time limit cut the search short")) +
           "\n";
  }
  for (const std::string& note : result.notes) out += "Note: " + paint(note) + "\n";
  if (options.grade) out += grade_line(*options.grade);
  const Stats& stats = result.stats;
  return out + fmt::format("Time: {:.2f} s ({} mutants, {} tests, {} pairs decided in {} runs)\n", stats.seconds,
                           with_separators(stats.mutants), with_separators(stats.tests), with_separators(stats.pairs),
                           with_separators(stats.runs));
}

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
                       paint(excerpt(trimmed(location.source), longest_source)));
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
  if (change.patch.empty()) return diff_lines(change, paint);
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
