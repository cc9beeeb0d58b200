// Numbers to text and back, exactly as JavaScript converts them.
#pragma once

#include <string>
#include <string_view>

namespace mbfl {

/// `String(number)`.
std::string number_text(double number);
/// `toFixed`, `toPrecision` and `toExponential` of a finite number, for up to 100 digits.
std::string fixed_text(double number, int decimals);
std::string precision_text(double number, int digits);
/// With negative `decimals`, as many as it takes.
std::string exponential_text(double number, int decimals);

/// `Number(text)` for text without surrounding white space.
double parse_number(std::string_view text);
/// `parseFloat(text)` for text without leading white space.
double parse_number_prefix(std::string_view text);

}  // namespace mbfl
