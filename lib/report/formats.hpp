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

double total_points(const std::vector<CaseScore>& scores);

}  // namespace mbfl
