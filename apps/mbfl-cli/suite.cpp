#include "ranking.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

std::string preview_of(const mbfl::Result& spectrum) {
  std::string text = std::to_string(spectrum.stats.failing_tests) + " of " + std::to_string(spectrum.stats.tests) +
                     " tests fail. By coverage alone:";
  for (std::size_t i = 0; i < std::min<std::size_t>(3, spectrum.ranking.size()); ++i)
    text += (i == 0 ? " " : ", ") + spectrum.ranking[i].file + ":" + std::to_string(spectrum.ranking[i].line);
  return text;
}

mbfl::Result localize_suite(const Request& request) {
  ProgressBar bar;
  mbfl::TestSuite suite{.command = request.test_command,
                        .selection = request.selection,
                        .test_pattern = request.test_pattern,
                        .isolation = request.isolation,
                        .scales_time_limit = !request.has_time_limit,
                        .uses_history = !request.no_history,
                        .since = request.since};
  suite.on_spectrum = [&](const mbfl::Result& spectrum) { bar.announce(preview_of(spectrum)); };
  return mbfl::localize(bar.watching(suite), bar.watching(request.options));
}

}  // namespace

ExitStatus suite_command(const Request& request) {
  deliver_result(request, localize_suite(request));
  return success;
}

}  // namespace cli
