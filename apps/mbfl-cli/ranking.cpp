#include "ranking.hpp"

#include <iostream>

#include "output.hpp"

namespace cli {
namespace {

void write_patch(const mbfl::Result& result, const std::string& path) {
  const bool repaired = !result.ranking.empty() && result.ranking.front().fix;
  if (repaired && !result.ranking.front().fix->patch.empty())
    return write_file(path, result.ranking.front().fix->patch);
  std::cerr << "mbfl-cli: " << mbfl::printable(path) << " was not written: "
            << (repaired ? "git cannot patch a file that is not UTF-8 with LF or CRLF line ends"
                         : "no repair was found")
            << '\n';
}

}  // namespace

void deliver_result(const Request& request, const mbfl::Result& result, const std::optional<mbfl::Grade>& grade) {
  if (request.options.shard) {
    if (result.completion == mbfl::Completion::time_limit)
      std::cerr << "mbfl-cli: the time limit cut this shard short; raise --time-limit\n";
    return deliver(request, result.shard);
  }
  mbfl::ReportOptions options = request.report;
  options.grade = grade;
  deliver(request, mbfl::report(result, options));
  if (!request.patch.empty()) write_patch(result, request.patch);
  if (!request.matrix.empty()) write_file(request.matrix, mbfl::report(result, {.format = mbfl::Format::csv}));
}

}  // namespace cli
