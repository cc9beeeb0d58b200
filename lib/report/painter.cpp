#include "report/painter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "value/tokens.hpp"
#include "value/unicode.hpp"

namespace mbfl {

std::string Painter::operator()(Style style, std::string_view text) const {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), printable(text)) : printable(text);
}

std::string excerpt(std::string_view text, std::size_t length, std::size_t start) {
  const auto boundary = [&](std::size_t at) {
    while (at < text.size() && is_continuation_byte(text[at])) --at;
    return std::min(at, text.size());
  };
  const std::size_t begin = boundary(start);
  const std::size_t end = boundary(start + length);
  return fmt::format("{}{}{}", begin > 0 ? "…" : "", text.substr(begin, end - begin), end < text.size() ? "…" : "");
}

std::string unfolded(std::string_view text) {
  std::string line;
  for (const auto part : lines_of(text)) {
    const auto rest = part.substr(std::min(part.find_first_not_of(' '), part.size()));
    line.append(rest.substr(0, rest.find('\n'))).append(rest.ends_with('\n') ? " " : "");
  }
  return line;
}

std::string_view unindented(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

std::string diff_lines(const Fix& fix, std::string_view margin, const Painter& paint) {
  constexpr std::ptrdiff_t most_lines = 12;
  const std::size_t indent = fix.before.find_first_not_of(" \t");
  // On a long line, the change must be in what is shown.
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(fix.before, fix.after).in1 - fix.before.begin());
  const bool is_far = same > indent + longest_source && fix.before.find('\n') == std::string::npos;
  std::string out;
  const auto add = [&](const std::string& text, std::string_view sign, Style style) {
    for (std::ptrdiff_t count = 0; auto line : lines_of(text)) {
      line.remove_prefix(std::min({indent, line.find_first_not_of(" \t"), line.size()}));
      const std::string shown = excerpt(line.substr(0, line.find('\n')), 3 * longest_source / 2,
                                        is_far ? same - indent - longest_source / 2 : 0);
      out.append(margin).append(paint(style, fmt::format("{} {}", sign, ++count > most_lines ? "…" : shown))) += '\n';
      if (count > most_lines) break;
    }
  };
  add(fix.before, "-", Style::red);
  add(fix.after, "+", Style::green);
  return out;
}

}  // namespace mbfl
