// Finding the changes since a good version that have made tests fail.
#pragma once

#include "search/past_versions.hpp"

namespace mbfl {

/// A regression, with what later steps need of it.
struct FoundRegression {
  Regression regression;
  TestList tests;
  history::Undo undo{};
  /// If undoing it is a fix and is an edit of one file: that edit, for each guilty statement.
  std::vector<KillRow> reverts{};
};

struct HistoryFindings {
  std::vector<FoundRegression> regressions{};
  std::vector<Mutant> undos{};  ///< For `Ingredients::undos`.
};

struct GuiltSearch {
  const ProjectHistory& project;
  const Codebase& code;
  const Evidence& evidence;  ///< It has the spectrum.
  VersionRunner& runner;
  Monitor& monitor;
};

/// The first of the good version's tests leads. `findings` gets what is found, also if this throws `Interrupted`.
void find_guilty_changes(const GuiltSearch& search, const GoodVersion& good, HistoryFindings& findings);

}  // namespace mbfl
