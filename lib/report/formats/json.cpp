#include "report/json.hpp"

#include "base/fields.hpp"
#include "report/format.hpp"

namespace mbfl {
namespace {

std::string json_report(const Result& result, const ReportOptions& options) {
  Value json = result_json(result);
  if (const auto& grade = options.grade) {
    json.set("fault", Value::object({{"lines", value_of(grade->fault)},
                                     {"rank", rank_json(*grade)},
                                     {"points", value_of(grade->points)}}));
  }
  return document(std::move(json));
}

}  // namespace

Format json_format() { return {.name = "json", .write = json_report}; }

}  // namespace mbfl
