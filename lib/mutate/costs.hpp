// What a mutant pays on top of its operator's own cost. A cost is roughly the negative logarithm of a chance.
#pragma once

/// How much rarer one form of a mistake is taken to be than its usual form, which pays nothing.
namespace mbfl::rarer {

/// About three quarters as likely.
inline constexpr double slightly = 0.3;
/// About three fifths as likely.
inline constexpr double somewhat = 0.5;
/// About half as likely.
inline constexpr double by_half = 0.7;
/// About a third as likely.
inline constexpr double clearly = 1;
/// About a fifth as likely.
inline constexpr double much = 1.5;
/// About a seventh as likely.
inline constexpr double very_much = 2;

}  // namespace mbfl::rarer
