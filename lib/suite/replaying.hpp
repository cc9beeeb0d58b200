// Deciding what mutants do to tests, many to a process.
#pragma once

#include "suite/survey.hpp"

namespace mbfl::suite {

/// Indices into `Survey::tests`.
using TestList = std::vector<std::size_t>;

/// A row in which only the tests that never reach the mutant are decided.
KillRow new_row(Mutant mutant, const Survey& survey, Effort& effort);

std::vector<KillRow*> pointers_to(std::vector<KillRow>& rows);

/// What `replay` would take for one row, roughly, before `Laboratory::pace`.
double seconds_to_replay(const KillRow& row, const TestList& tests, const Survey& survey);

/// Called from any worker, but for one row always from the same.
using OnOutcome = std::function<void(const KillRow&, const Outcome&)>;

/// Decides those of `tests` that are untried and can be replayed. A mutant that does not compile gets an empty row.
/// At the deadline it throws `Interrupted`, and the rows keep what is decided.
void replay(Laboratory& laboratory, const Survey& survey, const std::vector<KillRow*>& rows, const TestList& tests,
            const OnOutcome& on_outcome = {});

Kill kill_of(const Outcome& outcome, const SuiteTest& test);

}  // namespace mbfl::suite
