#include "base/number.hpp"

#include <double-conversion/double-conversion.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

namespace mbfl {
namespace {

using double_conversion::DoubleToStringConverter;
using double_conversion::StringBuilder;
using double_conversion::StringToDoubleConverter;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <typename Convert>
std::string converted(Convert convert) {
  std::array<char, 192> buffer;  // NOLINT(*-member-init): the builder writes before it reads
  StringBuilder builder(buffer.data(), buffer.size());
  convert(DoubleToStringConverter::EcmaScriptConverter(), &builder);
  return builder.Finalize();
}

double parse(std::string_view text, int flags, double if_empty) {
  int used = 0;
  return StringToDoubleConverter(flags, if_empty, not_a_number, "Infinity", nullptr)
      .StringToDouble(text.data(), static_cast<int>(text.size()), &used);
}

/// Binary or octal digits, by way of hexadecimal, which the library rounds correctly.
double parse_bits(std::string_view digits, int bits_each) {
  std::string hex = "0x";
  int pending = 0;
  auto held = static_cast<int>((4 - digits.size() * bits_each % 4) % 4);
  for (const char digit : digits) {
    if (digit < '0' || digit >= '0' + (1 << bits_each)) return not_a_number;
    pending = (pending << bits_each) | (digit - '0');
    for (held += bits_each; held >= 4; held -= 4) hex += "0123456789abcdef"[(pending >> (held - 4)) & 15];
    pending &= (1 << held) - 1;
  }
  return parse(hex, StringToDoubleConverter::ALLOW_HEX, not_a_number);
}

}  // namespace

std::string number_text(double number) {
  if (std::abs(number) < 1e15 && number == std::trunc(number)) return std::to_string(static_cast<std::int64_t>(number));
  return converted([&](const auto& converter, auto* out) { converter.ToShortest(number, out); });
}

std::string fixed_text(double number, int decimals) {
  if (std::abs(number) >= 1e21) return number_text(number);
  return converted([&](const auto& converter, auto* out) { converter.ToFixed(number, decimals, out); });
}

std::string precision_text(double number, int digits) {
  return converted([&](const auto& converter, auto* out) { converter.ToPrecision(number, digits, out); });
}

std::string exponential_text(double number, int decimals) {
  return converted([&](const auto& converter, auto* out) { converter.ToExponential(number, decimals, out); });
}

double parse_number(std::string_view text) {
  const char marker = text.size() > 2 && text[0] == '0' ? static_cast<char>(text[1] | 0x20) : '\0';
  if (marker == 'b' || marker == 'o') return parse_bits(text.substr(2), marker == 'b' ? 1 : 3);
  return parse(text, marker == 'x' ? StringToDoubleConverter::ALLOW_HEX : StringToDoubleConverter::NO_FLAGS, 0);
}

double parse_number_prefix(std::string_view text) {
  return parse(text, StringToDoubleConverter::ALLOW_TRAILING_JUNK, not_a_number);
}

}  // namespace mbfl
