// From what tests and mutants did to what that says about each line.
#pragma once

#include <functional>

#include "rank/techniques.hpp"

namespace mbfl {

/// Makes `tests` the suite of `evidence`, and counts those that reach each line.
void tally_spectrum(const Codebase& code, std::vector<TestRecord> tests, const Technique& technique,
                    Evidence& evidence);

TestCounts reaching(const Node& statement, const Evidence& evidence);

/// The statements that failing tests reach, the most suspicious first.
std::vector<const Node*> suspects_in(const Codebase& code, const Evidence& evidence);

/// A row in which only the tests that never reach the mutant are decided.
KillRow untried_row(Mutant mutant, const Evidence& evidence);

std::vector<KillRow*> pointers_to(std::vector<KillRow>& rows);

Kills count_kills(const KillRow& row, TestCounts suite);
void tally(Kill kill, Trials& trials);

/// A missing statement is also held against the one that it would follow.
void add_fix(const Codebase& code, CandidateFix fix, Evidence& evidence);

/// Adds rows of one statement, with a candidate fix for each that fixes a test. `judge` may say more about that
/// candidate fix.
void add_rows(const Codebase& code, std::vector<KillRow> rows,
              const std::function<void(const KillRow&, CandidateFix&)>& judge, Evidence& evidence);

/// Adds what another search on the same suite has found.
void absorb(Evidence other, Evidence& evidence);

/// Drops what stands twice, puts the rest in an order that does not depend on when it was found, and fills in what
/// follows from it: each line's mutants.
void settle(const Codebase& code, Evidence& evidence);

}  // namespace mbfl
