// Parts of the JSON report that other formats hold too.
#pragma once

#include <array>

#include "mbfl/report.hpp"
#include "value/value.hpp"

namespace mbfl {

/// By `Confidence`, and by `Completion`.
inline constexpr std::array<std::string_view, 3> confidence_names = {"repair", "partial", "statistics"};
inline constexpr std::array<std::string_view, 3> completion_names = {"complete", "time-limit", "cancelled"};

/// `fields` as a whole report, with its version.
std::string document(Value fields);

/// Without its details.
Value result_json(const Result& result);
Value details_json(const Details& details);
Value failing_test_json(const FailingTest& test);

}  // namespace mbfl
