// A ranking as text, led by its answer in the manner of a compiler's diagnostic.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/number.hpp"
#include "base/tokens.hpp"
#include "base/unicode.hpp"
#include "report/annotations.hpp"
#include "report/explanation_text.hpp"
#include "report/format.hpp"
#include "report/painter.hpp"

namespace mbfl {
namespace {

constexpr std::size_t longest_value = 100;
constexpr std::size_t max_listed_tests = 5;
constexpr std::size_t max_diff_lines = 40;
constexpr std::size_t max_message_lines = 6;
constexpr std::size_t max_frames = 5;

std::string place_of(const Suspect& suspect) {
  return fmt::format("{}:{}:{}", suspect.file, suspect.begin.line, suspect.begin.column);
}

/// The offset in `line` of a column, which counts UTF-16 units from 1.
std::size_t offset_of(int column, std::string_view line) {
  std::string_view rest = line;
  while (column > 1 && !rest.empty()) column -= take_code_point(rest) > 0xFFFF ? 2 : 1;
  return line.size() - rest.size();
}

std::size_t columns_of(std::string_view text) { return display_width(printable(text)); }

std::string underlined_source(const Suspect& suspect, const Painter& paint) {
  std::string line = suspect.source_at_begin;
  std::ranges::replace(line, '\t', ' ');
  const std::string_view code = unindented(line);
  const std::size_t indent = line.size() - code.size();
  const std::size_t begin = std::max(offset_of(suspect.begin.column, line), indent) - indent;
  const std::size_t end = suspect.end.line == suspect.begin.line
                              ? std::max(offset_of(suspect.end.column, line), indent + begin) - indent
                              : code.size();
  const std::string before =
      excerpt(code.substr(0, begin), begin, begin > longest_source * 2 / 3 ? begin - longest_source / 3 : 0);
  const std::string marked = excerpt(code.substr(begin, end - begin), longest_source);
  const std::string gutter = fmt::format("{:>5} | ", suspect.begin.line);
  return fmt::format("{}{}{}{}\n{}{:{}}{}\n", paint(Style::dim, gutter), paint(before), paint(Style::bold, marked),
                     paint(excerpt(code.substr(end), longest_source / 2)),
                     paint(Style::dim, fmt::format("{:>{}}", "| ", gutter.size())), "", columns_of(before),
                     paint(Style::red, std::string(std::max<std::size_t>(1, columns_of(marked)), '^')));
}

/// An edit of several statements stands at each of them.
bool is_same_fix(const std::optional<Fix>& one, const std::optional<Fix>& other) {
  return one && other && !one->patch.empty() && one->patch == other->patch;
}

std::string confidence_line(const std::vector<Suspect>& ranking, Confidence confidence, const Result& result,
                            const Painter& paint) {
  const auto rivals = std::ranges::count_if(std::span(ranking).subspan(1), [&](const Suspect& suspect) {
    return suspect.fix && !is_same_fix(suspect.fix, ranking.front().fix);
  });
  const bool is_repair = confidence == Confidence::repair && has_plausible_fix(ranking.front());
  return fmt::format(
      "  {} {}{}\n", paint(Style::bold, "Confidence:"),
      paint(is_repair ? Style::green : Style::yellow, confidence_text(confidence, ranking.front(), result)),
      is_repair && rivals > 0 ? fmt::format("; {} other line{} one too", rivals, rivals > 1 ? "s have" : " has") : "");
}

/// Only a plausible fix is called one.
std::string edit_of(const Suspect& top, const Painter& paint) {
  const std::optional<Fix>& edit = top.fix ? top.fix : top.partial_fix;
  if (!edit) return {};
  const std::string lines = diff_lines(*edit, "      ", paint);
  if (edit->is_plausible) {
    const std::string others =
        fmt::format(" the tests also pass with {} other edit{}", edit->rivals, edit->rivals > 1 ? "s" : "");
    return fmt::format("  {}{}\n{}", paint(Style::bold, "Fix:"), edit->rivals > 0 ? paint(Style::dim, others) : "",
                       lines);
  }
  const std::string rivals = edit->rivals == 0   ? ""
                             : edit->rivals == 1 ? ", and so does another edit"
                                                 : fmt::format(", and so do {} other edits", edit->rivals);
  return fmt::format("  {} changing this {}{}\n{}", paint(Style::bold, "Evidence:"),
                     top.fix                  ? "makes the tests pass"
                     : edit->broken_tests > 0 ? "helps, but breaks other tests"
                                              : "helps",
                     rivals, lines);
}

std::string answer(const std::vector<Suspect>& ranking, Confidence confidence, const Result& result,
                   const Painter& paint) {
  if (ranking.empty()) return "No line of the sources is reached.\n";
  const Suspect& top = ranking.front();
  std::string out;
  if (is_guess(top)) {
    out += paint(Style::yellow, "No line stands out. The fault is likeliest in:") + "\n";
    for (const std::string& function : likeliest_functions(ranking)) out += "  " + paint(function) + "\n";
    out += "\n";
  }
  out += fmt::format("{}: {}\n{}{}", paint(Style::bold, place_of(top)),
                     paint(is_likely(top) ? Style::red : Style::yellow, headline_for(top)),
                     underlined_source(top, paint), edit_of(top, paint));
  out += fmt::format("  {} {}\n", paint(Style::bold, "Why:"), paint(top.reason));
  if (top.explanation) out += explanation_lines(*top.explanation, paint);
  if (const auto& rule = result.broken_rule) {
    out += fmt::format("  {} `{}` held at the {} of {} {}, and failing runs break it\n", paint(Style::bold, "Rule:"),
                       paint(rule->text), rule->at_exit ? "exit" : "entry", paint(rule->function),
                       rule->is_broken_silently ? "on every run with the fix" : "on all passing runs");
  }
  return out + confidence_line(ranking, confidence, result, paint);
}

/// Nothing if the group has none.
std::string guilty_change_in(const Result& result, std::size_t group, const Painter& paint) {
  const auto change = std::ranges::find(result.guilty_changes, group, &GuiltyChange::group);
  if (change == result.guilty_changes.end()) return {};
  std::string out =
      fmt::format("\n{} {}\n", paint(Style::bold, "Guilty change:"), paint(excerpt(origin_of(*change), longest_value)));
  const Pieces lines = lines_of(change->diff);
  for (const std::string_view line : std::span(lines).first(std::min(lines.size(), max_diff_lines))) {
    const std::string text = excerpt(before_line_break(line), 3 * longest_source / 2);
    const bool is_heading = line.starts_with("--- ") || line.starts_with("+++ ") || line.starts_with('@');
    out += fmt::format("  {}\n", is_heading              ? paint(Style::dim, text)
                                 : line.starts_with('-') ? paint(Style::red, text)
                                 : line.starts_with('+') ? paint(Style::green, text)
                                                         : paint(text));
  }
  if (lines.size() > max_diff_lines) out += fmt::format("  and {} more lines\n", lines.size() - max_diff_lines);
  return out + fmt::format("  Undoing it ends the failure and breaks {} of the passing tests.\n",
                           change->broken_tests == 0 ? "none" : with_separators(change->broken_tests));
}

/// Characters beyond ASCII can look alike, or like nothing.
std::string first_code_points(std::string_view wrong, std::string_view right) {
  if (wrong.empty() || right.empty()) return {};
  const std::uint32_t got = take_code_point(wrong);
  const std::uint32_t wanted = take_code_point(right);
  return std::max(got, wanted) < 0x80 ? "" : fmt::format(": U+{:04X} for U+{:04X}", got, wanted);
}

/// Two outputs behind labels of one width, each on one line and cut to the place where they first differ.
std::string difference(std::array<std::string_view, 2> labels, std::string_view wrong_text, std::string_view right_text,
                       bool is_marked, const Painter& paint) {
  const std::string wrong = unfolded(wrong_text);
  const std::string right = unfolded(right_text);
  const CommonEnds common = common_ends(wrong, right);
  const std::size_t same = common.head;
  const std::string shared =
      excerpt(wrong.substr(0, same), same, same < longest_value - 30 ? 0 : same - longest_value / 2);
  const auto line = [&](std::string_view label, const std::string& text, Style style) {
    const std::size_t room = longest_value - shared.size();
    const std::string_view own = std::string_view(text).substr(same, text.size() - same - common.tail);
    const std::string rest =
        own.size() > room ? "" : excerpt(text.substr(text.size() - common.tail), room - own.size());
    return paint(Style::bold, label) + paint(shared) + paint(style, excerpt(own, room)) + paint(rest) + "\n";
  };
  const std::string pointer =
      fmt::format("{:{}}{}\n", "", labels[0].size() + columns_of(shared),
                  paint(Style::dim, "^ first difference" + first_code_points(wrong.substr(same), right.substr(same))));
  return line(labels[0], wrong, Style::red) + line(labels[1], right, Style::green) +
         (is_marked && same > 0 ? pointer : "");
}

std::string inputs_of(const Result& result, const Painter& paint) {
  const auto& [reduced, reported] = std::tie(result.reduced, result.reported);
  return fmt::format("{} {}\n{}\n{} {}\n{}", paint(Style::bold, "Reduced input:"),
                     paint(excerpt(reduced.input.json(), 6 * longest_value)),
                     difference({"  Program: ", "  Oracle:  "}, reduced.program, reduced.oracle, true, paint),
                     paint(Style::bold, "Input:"), paint(excerpt(reported.input.json(), longest_value)),
                     difference({"Program: ", "Oracle: "}, reported.program, reported.oracle, false, paint));
}

/// A message of several lines says most in its first few.
std::string message_lines(std::string_view message, const Painter& paint) {
  std::string out;
  for (std::size_t shown = 0; const std::string_view line : lines_of(message)) {
    const std::string text = unfolded(line.substr(0, line.find('\n')));
    if (!text.empty() && ++shown <= max_message_lines)
      out += "    " + paint(Style::red, excerpt(text, 3 * longest_value / 2)) + "\n";
  }
  return out;
}

std::string failure_of(const FailingTest& test, const Painter& paint) {
  const bool compares = test.actual != test.expected;
  std::string out = compares ? difference({"    Actual:   ", "    Expected: "}, test.actual, test.expected, true, paint)
                             : message_lines(test.message, paint);
  if (compares && !test.counterexample.empty()) out += message_lines("Counterexample: " + test.counterexample, paint);
  const auto frames = std::span(test.stack).first(std::min(test.stack.size(), max_frames));
  return out + step_lines({frames.begin(), frames.end()}, "      at ", paint);
}

/// The one that the answer is explained by comes first, and in full.
std::string failing_tests(std::vector<FailingTest> tests, const std::vector<Suspect>& ranking, const Painter& paint) {
  if (!ranking.empty() && ranking.front().explanation) {
    const std::string& name = ranking.front().explanation->failing_test;
    std::stable_partition(tests.begin(), tests.end(), [&](const FailingTest& test) { return test.name == name; });
  }
  std::string out =
      paint(Style::bold, tests.size() == 1 ? "Failing test:" : fmt::format("Failing tests ({}):", tests.size())) + "\n";
  for (const FailingTest& test : std::span(tests).first(std::min(tests.size(), max_listed_tests))) {
    out += fmt::format("  {}  {}\n", paint(excerpt(unfolded(test.name), longest_value)),
                       paint(Style::dim, test.line > 0 ? fmt::format("{}:{}", test.file, test.line) : test.file));
    if (&test == &tests.front()) out += failure_of(test, paint);
  }
  return out + (tests.size() > max_listed_tests ? fmt::format("  and {} more\n", tests.size() - max_listed_tests) : "");
}

/// The first line has been explained above.
std::string ranking_lines(const std::vector<Suspect>& ranking, const Result& result, std::size_t top,
                          const Painter& paint) {
  const auto shown = std::span(ranking).first(std::min(top, ranking.size()));
  const auto label_of = [](const Suspect& suspect) {
    return printable(fmt::format("{}:{}", suspect.file, suspect.line));
  };
  std::size_t width = 0;
  for (const Suspect& suspect : shown) width = std::max(width, display_width(label_of(suspect)));
  std::string out = paint(Style::bold, fmt::format("Most suspicious lines ({}):", result.technique)) + "\n";
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Suspect& suspect = shown[i];
    out +=
        fmt::format("{:>3}. {}  {}  {}\n", i + 1, paint(Style::cyan, fmt::format("{:<{}}", label_of(suspect), width)),
                    paint(Style::dim, suspect.probability ? fmt::format("{:>3}", percentage(*suspect.probability))
                                                          : fmt::format("{:.3f}", suspect.score)),
                    paint(excerpt(unindented(suspect.source), longest_source * 3 / 4)));
    // Below a repair, the statistics are not worth a line each.
    if (i == 0 || (shown.front().fix && !suspect.fix)) continue;
    out +=
        fmt::format("     {}\n", paint(Style::dim, suspect.begin.line == suspect.line
                                                       ? suspect.reason
                                                       : fmt::format("at {}: {}", place_of(suspect), suspect.reason)));
    if (const auto& seen = suspect.explanation; seen && !seen->values.empty())
      out += fmt::format(
          "     {}\n", paint(Style::dim, seen->summary.empty() ? excerpt(values_in_a_line(*seen), 3 * longest_value / 2)
                                                               : seen->summary));
    if (suspect.fix && !is_same_fix(suspect.fix, shown.front().fix)) out += diff_lines(*suspect.fix, "     ", paint);
  }
  return out;
}

std::string groups_of(const Result& result, std::size_t top, const Painter& paint) {
  std::string out;
  const bool is_split = result.groups.size() > 1;
  for (std::size_t i = 0; i < result.groups.size(); ++i) {
    const auto& [tests, own_ranking, own_confidence] = result.groups[i];
    const std::vector<Suspect>& ranking = is_split ? own_ranking : result.ranking;
    if (is_split) out += paint(Style::cyan, fmt::format("== Cause {} of {} ==", i + 1, result.groups.size())) + "\n\n";
    out += fmt::format("{}\n{}\n{}\n",
                       answer(ranking, is_split ? own_confidence : result.confidence, result, paint) +
                           guilty_change_in(result, i, paint),
                       failing_tests(tests, ranking, paint), ranking_lines(ranking, result, top, paint));
  }
  return out;
}

std::string grade_line(const Grade& grade) {
  return fmt::format("Rank of the fault (line{} {}): {} ({} points)\n", grade.fault.size() > 1 ? "s" : "",
                     fmt::join(grade.fault, ", "), grade.rank ? std::to_string(*grade.rank) : "none",
                     number_text(grade.points));
}

std::string text_report(const Result& result, const ReportOptions& options) {
  const Painter paint{options.colour};
  std::string out;
  for (const std::string& warning : warnings_on(result)) out += paint(Style::yellow, warning) + "\n";
  if (!out.empty()) out += "\n";
  out +=
      !result.groups.empty()
          ? groups_of(result, options.top, paint)
          : fmt::format("{}\n{}\n{}\n",
                        answer(result.ranking, result.confidence, result, paint) + guilty_change_in(result, 0, paint),
                        inputs_of(result, paint), ranking_lines(result.ranking, result, options.top, paint));
  for (const std::string& remark : remarks_on(result)) out += paint(Style::yellow, remark) + "\n";
  if (options.grade) out += grade_line(*options.grade);
  const Stats& stats = result.stats;
  return out + fmt::format("Time: {:.2f} s ({} mutants, {} tests, {} pairs decided in {} runs)\n", stats.seconds,
                           with_separators(stats.mutants), with_separators(stats.tests), with_separators(stats.pairs),
                           with_separators(stats.runs));
}

}  // namespace

Format text_format() { return {.name = "text", .write = text_report}; }

}  // namespace mbfl
