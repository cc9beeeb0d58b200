#include "ranking.hpp"

#include <algorithm>
#include <iostream>

#include "output.hpp"

namespace cli {
namespace {

/// The repair of the first line and, for a suite, of each further cause whose lines are clear of those before it.
std::vector<const mbfl::Suspect*> repairs_in(const mbfl::Result& result) {
  constexpr int context_lines = 3;
  std::vector<const mbfl::Suspect*> repairs;
  const auto add = [&](const std::vector<mbfl::Suspect>& ranking) {
    if (ranking.empty() || !ranking.front().fix) return;
    const mbfl::Suspect& top = ranking.front();
    const auto is_near = [&](const mbfl::Suspect* other) {
      return other->file == top.file && top.fix->begin.line <= other->fix->end.line + context_lines &&
             other->fix->begin.line <= top.fix->end.line + context_lines;
    };
    if (std::ranges::none_of(repairs, is_near)) repairs.push_back(&top);
  };
  add(result.ranking);
  for (const mbfl::Group& group : result.groups) add(group.ranking);
  return repairs;
}

void write_patch(const mbfl::Result& result, const std::string& path) {
  const std::vector<const mbfl::Suspect*> repairs = repairs_in(result);
  std::string patch;
  for (const mbfl::Suspect* repair : repairs) patch += repair->fix->patch;
  if (!patch.empty()) write_file(path, patch);
  if (!patch.empty() && repairs.size() >= result.groups.size()) return;
  std::cerr << "mbfl-cli: " << mbfl::printable(path)
            << (!patch.empty() ? " does not mend every cause"
                : repairs.empty()
                    ? " was not written: no repair was found"
                    : " was not written: git cannot patch a file that is not UTF-8 with LF or CRLF line ends")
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
