#include "base/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <vector>

namespace mbfl {
namespace {

void encode(std::string& text, char32_t point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

bool ends_with_high_surrogate(std::string_view text) {
  return text.size() >= 3 && text[text.size() - 3] == '\xED' && (text[text.size() - 2] & 0xF0) == 0xA0;
}

std::size_t columns_of(utf8proc_int32_t point) {
  constexpr utf8proc_int32_t soft_hyphen = 0xAD;
  constexpr utf8proc_int32_t first_flag_letter = 0x1F1E6;
  constexpr utf8proc_int32_t last_flag_letter = 0x1F1FF;
  if (point >= first_flag_letter && point <= last_flag_letter) return 2;
  switch (utf8proc_category(point)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ME:
    case UTF8PROC_CATEGORY_MN: return point == soft_hyphen ? 1 : 0;
    default: return std::max(1, utf8proc_charwidth(point));
  }
}

}  // namespace

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80;
}

char32_t take_code_point(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  std::size_t length = 1;
  for (const int threshold : {0xC2, 0xE0, 0xF0}) length += lead >= threshold ? 1 : 0;
  char32_t point = length == 1 ? lead : lead & (0x7FU >> length);
  bool well_formed = length <= text.size() && (lead < 0x80 || (length > 1 && lead < 0xF5));
  for (std::size_t i = 1; well_formed && i < length; ++i) {
    well_formed = is_continuation_byte(text[i]);
    point = (point << 6) | (text[i] & 0x3F);
  }
  text.remove_prefix(well_formed ? length : 1);
  return well_formed && point <= 0x10FFFF ? point : replacement_character;
}

void append_code_point(std::string& text, char32_t point) {
  if (point >= 0xDC00 && point <= 0xDFFF && ends_with_high_surrogate(text)) {
    std::string_view tail = std::string_view(text).substr(text.size() - 3);
    point = 0x10000 + ((take_code_point(tail) - 0xD800) << 10) + (point - 0xDC00);
    text.resize(text.size() - 3);
  }
  encode(text, point);
}

std::string to_cesu8(std::string_view text) {
  std::string converted;
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    if (point > 0xFFFF) encode(converted, 0xD800 + ((point - 0x10000) >> 10));
    encode(converted, point > 0xFFFF ? 0xDC00 + (point & 0x3FF) : point);
  }
  return converted;
}

std::string well_formed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  std::string converted;
  while (!text.empty()) append_code_point(converted, take_code_point(text));
  return converted;
}

std::size_t display_width(std::string_view text) {
  if (is_ascii(text)) return std::ranges::count_if(text, [](char byte) { return byte >= ' ' && byte != '\x7F'; });
  std::vector<utf8proc_int32_t> points;
  while (!text.empty()) points.push_back(static_cast<utf8proc_int32_t>(take_code_point(text)));
  points.resize(utf8proc_normalize_utf32(points.data(), std::ssize(points), UTF8PROC_COMPOSE));
  std::size_t width = 0;
  for (const auto point : points) width += columns_of(point);
  return width;
}

}  // namespace mbfl
