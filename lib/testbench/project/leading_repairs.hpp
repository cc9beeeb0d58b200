// The runs that only the repairs at the top of a ranking are worth.
#pragma once

#include "testbench/project/outcome_table.hpp"

namespace mbfl::suite {

/// Compares the edits that would rank above a plain undo with the good version.
void weigh_against_good_version(const TestBench& bench, Replayer& replayer, Monitor& monitor, Evidence& evidence);

/// Where a leading repair has a close rival, adds to its cost if it works by switching code off.
void weigh_deadening(const TestBench& bench, Replayer& replayer, Monitor& monitor, Evidence& evidence);

/// Confirms each cause's leading edit, and the next if that one falls.
void confirm_leading_repairs(const TestBench& bench, OutcomeTable& table);

}  // namespace mbfl::suite
