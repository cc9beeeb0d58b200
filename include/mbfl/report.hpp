// Results as the command line prints them. Text never holds a raw control character of the user's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mbfl/cases.hpp"
#include "mbfl/mutants.hpp"
#include "mbfl/result.hpp"

namespace mbfl {

enum class Format { text, json };

struct ReportOptions {
  Format format = Format::text;
  bool colour = false;
  /// How many suspects text shows. JSON has them all.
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

std::string report(const Result& result, const ReportOptions& options = {});
std::string report(const Comparison& comparison, const ReportOptions& options = {});
std::string report(const std::vector<CaseScore>& scores, const ReportOptions& options = {});
std::string report(const std::vector<LocationInfo>& locations, const ReportOptions& options = {});
std::string report(const Fix& change, const ReportOptions& options = {});

/// `text` with each control character, other than a line feed or tab, spelled out.
std::string printable(std::string_view text);

}  // namespace mbfl
