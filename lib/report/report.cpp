#include "mbfl/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "mbfl/error.hpp"
#include "report/formats.hpp"
#include "value/unicode.hpp"

namespace mbfl {
namespace {

struct Writer {
  Format format;
  std::string_view name;
  std::string (*write)(const Result&, const ReportOptions&);
  bool needs_details = false;
};

constexpr std::array writers = {
    Writer{Format::text, "text", text_report},       Writer{Format::json, "json", json_report},
    Writer{Format::sarif, "sarif", sarif_report},    Writer{Format::html, "html", html_report, true},
    Writer{Format::github, "github", github_report}, Writer{Format::csv, "csv", csv_report, true},
};

const Writer& writer_of(Format format) { return *std::ranges::find(writers, format, &Writer::format); }

/// Also the marks that reorder text, with which code can be made to read as something else.
bool is_control(char32_t point) {
  return (point < ' ' && point != '\n' && point != '\t') || (point >= 0x7F && point <= 0x9F) || is_surrogate(point) ||
         (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

}  // namespace

std::vector<Format> all_formats() {
  std::vector<Format> formats(writers.size());
  std::ranges::transform(writers, formats.begin(), &Writer::format);
  return formats;
}

std::string_view name_of(Format format) { return writer_of(format).name; }

std::optional<Format> format_named(std::string_view name) {
  const auto* found = std::ranges::find(writers, name, &Writer::name);
  return found == writers.end() ? std::nullopt : std::optional(found->format);
}

bool needs_details(Format format) { return writer_of(format).needs_details; }

bool wants_json(const ReportOptions& options) {
  if (options.format == Format::text || options.format == Format::json) return options.format == Format::json;
  throw Error(fmt::format("only a ranking can be written as {}", name_of(options.format)));
}

std::string report(const Result& result, const ReportOptions& options) {
  if (needs_details(options.format) && !result.details)
    throw Error(fmt::format("{} needs a result that was made with Options::details", name_of(options.format)));
  return writer_of(options.format).write(result, options);
}

std::string report(const Comparison& comparison, const ReportOptions& options) {
  return wants_json(options) ? json_report(comparison, options) : text_report(comparison, options);
}
std::string report(const std::vector<CaseScore>& scores, const ReportOptions& options) {
  return wants_json(options) ? json_report(scores, options) : text_report(scores, options);
}
std::string report(const std::vector<LocationInfo>& locations, const ReportOptions& options) {
  return wants_json(options) ? json_report(locations, options) : text_report(locations, options);
}
std::string report(const Fix& change, const ReportOptions& options) {
  return wants_json(options) ? json_report(change, options) : text_report(change, options);
}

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
