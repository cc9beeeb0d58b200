#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mbfl/report.hpp"

namespace mbfl {

/// A way to write a `Result`.
struct Format {
  std::string_view name;
  std::string (*write)(const Result&, const ReportOptions&);
  bool needs_details = false;
};

/// Each file formats/NAME.cpp defines `Format NAME_format()`. The build generates this list of them.
std::vector<Format> all_formats();

/// For what is only had as text or JSON. Throws `Error` for another format.
bool wants_json(const ReportOptions& options);

}  // namespace mbfl
