#pragma once

#include <string_view>

#include "testbench/generated/inputs/grammar/rules.hpp"

namespace mbfl {

/// With an ambiguous grammar, parsing takes cubic time.
inline constexpr std::size_t max_parser_steps = 20'000'000;

struct Parse {
  Derivation derivation;              ///< Empty if the text is not in the language.
  std::size_t position = 0;           ///< Otherwise, the offset at which no rule can go on,
  std::vector<std::string> expected;  ///< and the texts that could have come there.
  bool is_too_hard = false;           ///< It took more than `max_parser_steps`.
};

/// Takes any grammar, with left recursion, ambiguity and empty alternatives. With `may_omit_blanks`, the text need not
/// have the white space that the rules spell.
Parse parse_text(const Rules& rules, std::string_view text, bool may_omit_blanks);

}  // namespace mbfl
