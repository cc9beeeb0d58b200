#include "mbfl/report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "report/formats.hpp"
#include "value/unicode.hpp"

namespace mbfl {
namespace {

template <typename Subject>
std::string in_format(const Subject& subject, const ReportOptions& options) {
  return options.format == Format::json ? json_report(subject, options) : text_report(subject, options);
}

/// Also the marks that reorder text, with which code can be made to read as something else.
bool is_control(char32_t point) {
  return (point < ' ' && point != '\n' && point != '\t') || (point >= 0x7F && point <= 0x9F) || is_surrogate(point) ||
         (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

}  // namespace

std::string report(const Result& result, const ReportOptions& options) { return in_format(result, options); }
std::string report(const Comparison& comparison, const ReportOptions& options) {
  return in_format(comparison, options);
}
std::string report(const std::vector<CaseScore>& scores, const ReportOptions& options) {
  return in_format(scores, options);
}
std::string report(const std::vector<LocationInfo>& locations, const ReportOptions& options) {
  return in_format(locations, options);
}
std::string report(const Fix& change, const ReportOptions& options) { return in_format(change, options); }

double total_points(const std::vector<CaseScore>& scores) {
  double total = 0;
  for (const CaseScore& score : scores) total += score.grade.points;
  return std::round(total * 100) / 100;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    if (is_control(point)) {
      safe += fmt::format("\\u{:04x}", static_cast<unsigned>(point));
    } else {
      append_code_point(safe, point);
    }
  }
  return safe;
}

}  // namespace mbfl
