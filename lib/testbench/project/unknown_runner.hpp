// What can be learned from outside about a command in which we know no runner.
#pragma once

#include "testbench/project/protocol.hpp"

namespace mbfl::suite {

/// Where no error has ended a process, takes the message and the stack that the command has printed.
void describe_failure_from_output(Log& log, const std::vector<std::string>& sources);

/// A key of `Log::scripts` has the file on its first line, and then its arguments.
inline std::string file_of_script(const std::string& script) { return script.substr(0, script.find('\n')); }

/// The whole command as one test.
TestRun command_as_test(const Log& log, const Launch& launch);

/// Each test script that ran as a process of its own, as a test that fails by its exit status.
std::vector<TestRun> scripts_as_tests(const Log& log);

/// Whether there are several such scripts, and their statuses explain the command's.
bool is_explained_by_scripts(const Log& log);

}  // namespace mbfl::suite
