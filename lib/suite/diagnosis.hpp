// Says why a suite cannot be used. Each function here throws `Error`, or may.
#pragma once

#include "suite/laboratory.hpp"

namespace mbfl::suite {

std::string first_line_of(std::string_view text);

/// Also throws `Cancelled`.
void require_finished(const Log& log, const Laboratory& laboratory);
/// For the log of a runner.
void require_tests(const Log& log);
void require_failure(const std::vector<TestRun>& runs, const Log& log);

/// For a command that started no runner, and either passed or ran no source file.
[[noreturn]] void refuse_command(const Log& plain, const TestSuite& suite);
[[noreturn]] void refuse_instrumented(const std::string& difference);
[[noreturn]] void refuse_uncovered(const TestRun& test, const std::vector<std::string>& unusable);

}  // namespace mbfl::suite
