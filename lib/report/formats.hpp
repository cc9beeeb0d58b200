// Each format's way with each kind of result. report.cpp chooses between them.
#pragma once

#include "mbfl/report.hpp"

namespace mbfl {

std::string text_report(const Result& result, const ReportOptions& options);
std::string text_report(const Comparison& comparison, const ReportOptions& options);
std::string text_report(const std::vector<CaseScore>& scores, const ReportOptions& options);
std::string text_report(const std::vector<LocationInfo>& locations, const ReportOptions& options);
std::string text_report(const Fix& change, const ReportOptions& options);

std::string json_report(const Result& result, const ReportOptions& options);
std::string json_report(const Comparison& comparison, const ReportOptions& options);
std::string json_report(const std::vector<CaseScore>& scores, const ReportOptions& options);
std::string json_report(const std::vector<LocationInfo>& locations, const ReportOptions& options);
std::string json_report(const Fix& change, const ReportOptions& options);

std::string sarif_report(const Result& result, const ReportOptions& options);
std::string html_report(const Result& result, const ReportOptions& options);
std::string github_report(const Result& result, const ReportOptions& options);
std::string csv_report(const Result& result, const ReportOptions& options);

/// A line worth pointing out in the code, and its place in its ranking, from 1.
struct Annotation {
  const Suspect* suspect;
  std::size_t place;
  std::string message;

  /// `lowest` is the format's word for a mere remark.
  [[nodiscard]] std::string_view severity(std::string_view lowest) const {
    return place > 1 ? lowest : suspect->fix ? "error" : "warning";
  }
};

/// The top of each group's ranking, or else of the result's, as far as failing tests reach. No line comes twice.
std::vector<Annotation> annotations_of(const Result& result, std::size_t top);
/// For example "a partial repair".
std::string_view confidence_text(Confidence confidence, const Result& result);
/// What a reader should know besides the ranking: a cut search, flaky tests, notes.
std::vector<std::string> remarks_on(const Result& result);

/// For what is only had as text or JSON. Throws `Error` for another format.
bool wants_json(const ReportOptions& options);

double total_points(const std::vector<CaseScore>& scores);

}  // namespace mbfl
