// Results as the command line prints them. Text never holds a raw control character of the user's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mbfl/cases.hpp"
#include "mbfl/generate.hpp"
#include "mbfl/infer.hpp"
#include "mbfl/mutants.hpp"
#include "mbfl/oracle.hpp"
#include "mbfl/result.hpp"
#include "mbfl/subjects.hpp"

namespace mbfl {

/// A `Result` can be had in any of these, and everything else as text or JSON.
enum class Format {
  text,
  json,
  sarif,   ///< SARIF 2.1.0.
  html,    ///< One page that works offline. It needs `Result::details`.
  github,  ///< Workflow commands, which GitHub Actions shows as annotations.
  csv,     ///< Coverage and the kill matrix. It needs `Result::details`.
};

std::vector<Format> all_formats();
std::string_view name_of(Format format);
std::optional<Format> format_named(std::string_view name);
bool needs_details(Format format);

struct ReportOptions {
  Format format = Format::text;
  bool colour = false;
  /// How many suspects text, SARIF and annotations show. The other formats have them all.
  std::size_t top = 10;
  std::optional<Grade> grade{};
};

/// One row of a score table.
struct CaseScore {
  std::string name;
  Grade grade;
  double seconds = 0;
  Confidence confidence = Confidence::statistics;
  std::string error;  ///< Why the case could not be run, if it could not.
};

/// Each throws `Error` if it cannot be had in that format.
std::string report(const Result& result, const ReportOptions& options = {});
std::string report(const Comparison& comparison, const ReportOptions& options = {});
std::string report(const std::vector<CaseScore>& scores, const ReportOptions& options = {});
std::string report(const std::vector<LocationInfo>& locations, const ReportOptions& options = {});
std::string report(const Fix& change, const ReportOptions& options = {});
std::string report(const Specification& specification, const ReportOptions& options = {});
std::string report(const Samples& samples, const ReportOptions& options = {});
/// As JSON, it holds the subjects' sources and grammars too. Throws `Error` if one of their files is unusable.
std::string report(const std::vector<Subject>& subjects, const ReportOptions& options = {});

/// A `node:test` file that fails while the program gets `failing` wrong. Its paths are relative to `destination`, whose
/// extension and package also decide whether it is an ES module.
std::string regression_test(const Program& program, const Oracle& oracle, const Comparison& failing,
                            const std::filesystem::path& destination);

/// `text` with each control character, other than a line feed or tab, spelled out.
std::string printable(std::string_view text);

}  // namespace mbfl
