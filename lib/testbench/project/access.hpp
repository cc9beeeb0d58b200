// Finds out what sound tests need of the host, so that isolation itself fails none of them.
#pragma once

#include "testbench/project/suite_job.hpp"

namespace mbfl::suite {

/// Runs unmutated tests on the first workspace, and keeps what they write. If they fail only for want of the host's
/// network or of a folder to write to, all later runs get that, and the log is of a run that had it.
Log run_with_needed_access(SuiteJob& job, const Launch& launch, const Plan& plan);

}  // namespace mbfl::suite
