// What the text reports are made of.
#pragma once

#include "mbfl/report.hpp"

namespace mbfl {

inline constexpr std::size_t longest_source = 100;

enum class Style { bold = 1, dim = 2, red = 91, green = 32, yellow = 33, cyan = 36 };

/// Everything that is printed passes through here, and so is made printable.
struct Painter {
  bool colour;

  std::string operator()(std::string_view text) const { return printable(text); }
  std::string operator()(Style style, std::string_view text) const;
  [[nodiscard]] std::string emphasized(Style style, std::string_view text) const;
};

/// 1840 as "1,840".
std::string with_separators(std::int64_t number);

/// At most `length` bytes from about `start`, with an ellipsis where text is left out.
std::string excerpt(std::string_view text, std::size_t length, std::size_t start = 0);
/// With each line break, and the indentation after it, as one blank.
std::string unfolded(std::string_view text);
std::string_view unindented(std::string_view line);

/// How many bytes two texts have in common at their start, and after that at their end, in whole characters.
struct CommonEnds {
  std::size_t head = 0;
  std::size_t tail = 0;
};

CommonEnds common_ends(std::string_view a, std::string_view b);

/// The lines before and after, less the indentation that they share, each behind `margin` and its sign.
std::string diff_lines(const Fix& fix, std::string_view margin, const Painter& paint);

}  // namespace mbfl
