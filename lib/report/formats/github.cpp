#include <fmt/core.h>

#include "base/tokens.hpp"
#include "report/annotations.hpp"
#include "report/format.hpp"

namespace mbfl {
namespace {

/// Nothing is left that could end the command or start another.
std::string escaped(std::string_view text, std::string_view special = "%\n") {
  std::string out;
  for (const char byte : printable(text))
    out += special.find(byte) == std::string_view::npos ? std::string(1, byte) : fmt::format("%{:02X}", byte);
  return out;
}

std::string marked(std::string_view text, std::string_view mark) {
  std::string out;
  for (const auto line : lines_of(text)) out.append("\n").append(mark).append(line.substr(0, line.find('\n')));
  return out;
}

std::string github_report(const Result& result, const ReportOptions& options) {
  std::string out;
  for (const std::string& warning : warnings_on(result))
    out += fmt::format("::warning title=mbfl::{}\n", escaped(warning));
  for (const Annotation& annotation : annotations_of(result, options.top)) {
    const auto& [suspect, place, message] = annotation;
    // GitHub takes columns only within one line, and counts the last one in.
    const std::string columns = suspect->end.line == suspect->begin.line
                                    ? fmt::format(",col={},endColumn={}", suspect->begin.column,
                                                  std::max(suspect->begin.column, suspect->end.column - 1))
                                    : "";
    const std::string diff = suspect->fix ? marked(suspect->fix->before, "- ") + marked(suspect->fix->after, "+ ") : "";
    out += fmt::format("::{} file={},line={},endLine={}{},title=mbfl suspect {}::{}\n", annotation.severity("notice"),
                       escaped(suspect->file, "%\n:,"), suspect->begin.line, suspect->end.line, columns, place,
                       escaped(message + diff));
  }
  for (const std::string& remark : remarks_on(result)) out += fmt::format("::notice title=mbfl::{}\n", escaped(remark));
  return out;
}

}  // namespace

Format github_format() { return {.name = "github", .write = github_report}; }

}  // namespace mbfl
