// Says why a suite cannot be used. Those that require or refuse throw `Error`.
#pragma once

#include "testbench/project/inventory.hpp"
#include "testbench/project/suite_job.hpp"

namespace mbfl::suite {

std::string first_line_of(std::string_view text);
/// The line of the file `name` that a stack frame or a compiler's message points to, or 0.
int line_named_in(std::string_view text, const std::string& name);

/// Also throws `Cancelled`.
void require_finished(const Log& log, const SuiteJob& job);
/// For the log of a runner.
void require_tests(const Log& log);
void require_failure(const std::vector<TestRun>& runs, const Log& log);

/// For a command that started no runner, and either passed or ran no source file.
[[noreturn]] void refuse_command(const Log& plain, const TestSuite& suite);
/// What keeps tests from running in a run of plain code, such as a type error. Empty if nothing does.
std::string load_problem_in(const Log& plain);
[[noreturn]] void refuse_loading(const std::string& problem);
/// For a test that instrumenting changes, where others are left.
std::string note_on_left_out(const std::string& difference);
[[noreturn]] void refuse_instrumented(const std::string& difference);
[[noreturn]] void refuse_uncovered(const TestRun& test, const Reasons& unranked);

}  // namespace mbfl::suite
