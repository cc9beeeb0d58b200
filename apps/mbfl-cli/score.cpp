#include "loading.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

mbfl::CaseScore score_case(const mbfl::Case& files, const Request& request) {
  mbfl::CaseScore score;
  score.name = files.name;
  try {
    LoadedCase loaded(files, request);
    const std::vector<int> fault = mbfl::read_fault(files.fault);
    const mbfl::Input input = loaded.failing_input();
    const mbfl::Result result = mbfl::localize(loaded.program, loaded.required_oracle(), input, loaded.options);
    score.grade = mbfl::grade(result, files.program, fault);
    score.seconds = result.stats.seconds;
    score.confidence = result.confidence;
  } catch (const mbfl::Error& error) {
    score.error = error.what();
  } catch (const mbfl::Cancelled& cancelled) {
    score.error = cancelled.what();
  }
  return score;
}

std::vector<mbfl::CaseScore> score_all(const std::vector<mbfl::Case>& cases, const Request& request) {
  ProgressBar bar;
  std::vector<mbfl::CaseScore> scores;
  for (const mbfl::Case& files : cases) {
    if (request.options.stop.stop_requested()) break;
    bar.show(files.name, static_cast<double>(scores.size()) / static_cast<double>(cases.size()));
    scores.push_back(score_case(files, request));
  }
  return scores;
}

}  // namespace

ExitStatus score_command(const Request& request) {
  deliver(request, mbfl::report(score_all(mbfl::find_cases(request.folder), request), request.report));
  return success;
}

}  // namespace cli
