#include <iostream>

#include "output.hpp"
#include "subject.hpp"
#include "terminal.hpp"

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

ExitStatus localize_command(const Request& request) {
  const mbfl::Case files = case_of(request);
  const Subject subject(files, request);
  std::error_code ignored;
  const auto fault = std::filesystem::exists(files.fault, ignored) ? mbfl::read_fault(files.fault) : std::vector<int>();

  const mbfl::Result result =
      mbfl::localize(subject.program, subject.oracle, subject.input, ProgressBar().watching(request.options));

  mbfl::ReportOptions options = request.report;
  if (!fault.empty()) options.grade = mbfl::grade(result, fault);
  deliver(request, mbfl::report(result, options));
  if (!request.patch.empty()) write_patch(result, request.patch);
  return success;
}

}  // namespace cli
