#include "testbench/project/diagnosis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "base/tokens.hpp"
#include "base/unicode.hpp"
#include "mbfl/error.hpp"

namespace mbfl::suite {
namespace {

/// The line of a command's output that is likeliest to say what went wrong.
std::string complaint_in(const std::string& printed) {
  const Pieces lines = lines_of(printed);
  for (const std::string_view sign : {"not found", "missing packages", "Error", "error", "No test", "Could not find"}) {
    const auto line = std::ranges::find_if(
        lines, [&](auto text) { return text.find(sign) != std::string_view::npos && !text.ends_with(";\n"); });
    if (line != lines.end()) return first_line_of(*line);
  }
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [](auto text) { return !first_line_of(text).empty(); });
  return last != lines.rend() ? first_line_of(*last) : "nothing";
}

}  // namespace

std::string first_line_of(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return fmt::format("{:.300}", before_line_break(text));
}

int line_named_in(std::string_view text, const std::string& name) {
  for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    std::string_view rest = text.substr(at + name.size());
    // Babel puts its message between the file and the place.
    if (rest.starts_with(": ")) rest.remove_prefix(std::min(rest.substr(0, rest.find('\n')).rfind('('), rest.size()));
    const bool is_whole = at == 0 || !is_word_byte(text[at - 1]);
    int line = 0;
    if (is_whole && (rest.starts_with(':') || rest.starts_with('(')))
      std::from_chars(rest.data() + 1, rest.data() + rest.size(), line);
    if (line > 0) return line;
  }
  return 0;
}

void require_finished(const Log& log, const SuiteJob& job) {
  if (log.status) return;
  if (job.deadline.cancelled()) throw Cancelled();
  if (job.needs_failure && !std::ranges::all_of(log.tests, &TestRun::passed)) return;
  throw Error(ErrorCode::time_limit,
              fmt::format("the tests did not finish within the time limit{}; raise --time-limit, or run fewer",
                          log.unfinished_test.empty() ? "" : ", and were in " + log.unfinished_test));
}

void require_tests(const Log& log) {
  if (!log.tests.empty()) return;
  if (!log.load_errors.empty()) refuse_loading(log.load_errors.front());
  if (!log.unfinished_test.empty())
    throw Error(ErrorCode::tests_cannot_run, log.launch->runner + " stopped in its first test, " + log.unfinished_test);
  const bool complains = log.status != 0 && log.printed.find("No test") == std::string::npos &&
                         log.printed.find("Could not find") == std::string::npos;
  if (complains)
    throw Error(ErrorCode::tests_cannot_run,
                fmt::format("the suite cannot load: {} says: {}", log.launch->runner, complaint_in(log.printed)));
  throw Error(ErrorCode::no_tests, fmt::format("no test found: {} ran none", log.launch->runner));
}

void require_failure(const std::vector<TestRun>& runs, const Log& log) {
  if (!std::ranges::all_of(runs, &TestRun::passed)) return;
  if (!log.load_errors.empty()) refuse_loading(log.load_errors.front());
  if (!log.unfinished_test.empty())
    throw Error(ErrorCode::tests_cannot_run,
                log.launch->runner + " stopped in " + log.unfinished_test +
                    " before any test had failed; skip that test, or run only the failing files");
  if (log.launch && log.status != 0)
    throw Error(ErrorCode::no_failing_test,
                fmt::format("no failing test: all {} pass, but the command fails outside them, with: {}", runs.size(),
                            complaint_in(log.printed)));
  const std::string_view advice =
      log.has_property_tests ? "; if a property test has failed elsewhere, give --seed the seed that it printed" : "";
  throw Error(ErrorCode::no_failing_test, log.launch
                                              ? fmt::format("no failing test: all {} pass{}", runs.size(), advice)
                                              : "no failing test: the command ends with status 0");
}

void refuse_command(const Log& plain, const TestSuite& suite) {
  const std::string command = fmt::format("`{}`", fmt::join(suite.command, " "));
  if (plain.status == 0) throw Error(ErrorCode::no_failing_test, "no failing test: " + command + " ends with status 0");
  const std::string complaint = complaint_in(plain.printed);
  if (!std::filesystem::exists(suite.folder / "package.json") &&
      plain.printed.find("package.json") != std::string::npos)
    throw Error(ErrorCode::no_tests,
                fmt::format("no test found: {} needs a package.json; run it in the project's own folder", command));
  if (plain.printed.find("not a git repository") != std::string::npos && std::filesystem::exists(suite.folder / ".git"))
    throw Error(
        ErrorCode::tests_cannot_run,
        fmt::format("the suite cannot load: {} needs .git, which is left out where there is no sandbox; name the test "
                    "runner itself",
                    command));
  if (plain.status == 127 || complaint.find("missing packages") != std::string::npos)
    throw Error(ErrorCode::tests_cannot_run,
                fmt::format("the test runner is missing; install the project's packages first. {} says: {}", command,
                            complaint));
  throw Error(ErrorCode::no_tests,
              fmt::format("no test found: {} ends with status {} before any source file has run. It says: {}", command,
                          *plain.status, complaint));
}

std::string load_problem_in(const Log& plain) {
  if (plain.load_errors.empty()) return plain.status && plain.tests.empty() ? complaint_in(plain.printed) : "";
  // TypeScript's own words come after a heading.
  const std::string& error = plain.load_errors.front();
  const Pieces lines = lines_of(error);
  const auto diagnostic = std::ranges::find_if(
      lines, [](std::string_view line) { return line.find("error TS") != std::string_view::npos; });
  return first_line_of(diagnostic != lines.end() ? *diagnostic : error);
}

void refuse_loading(const std::string& problem) {
  throw Error(ErrorCode::tests_cannot_run, "the suite cannot load: " + first_line_of(problem));
}

std::string note_on_left_out(const std::string& difference) {
  return "instrumenting changes a result, so that test is left out: " + difference;
}

void refuse_instrumented(const std::string& difference) {
  throw Error(
      ErrorCode::tests_cannot_run,
      fmt::format("instrumenting the sources changes the results: {}. Leave out the file at fault with --exclude",
                  first_line_of(difference)));
}

void refuse_uncovered(const TestRun& test, const Reasons& unranked) {
  const auto ran = test.unranked.empty() ? unranked.end() : unranked.find(*test.unranked.begin());
  throw Error(
      ErrorCode::nothing_to_rank,
      fmt::format(
          "no {} test reaches a source file that can be ranked ({}){}", test.passed ? "passing" : "failing",
          ran == unranked.end() ? "only JavaScript and TypeScript outside tests and node_modules can"
                                : fmt::format("it runs {}, but {}", ran->first, ran->second),
          test.passed ? "" : fmt::format("; `{}` fails with: {}", test.about.name, first_line_of(test.about.message))));
}

}  // namespace mbfl::suite
