#pragma once

#include "mbfl/generate.hpp"
#include "testbench/generated/inquiry.hpp"

namespace mbfl {

/// Runs inputs on a program and asks the oracle about them, when no failure has been reported.
class Examiner {
 public:
  /// Both must outlive it. Throws `Error` if the oracle does not fit the code.
  Examiner(const Codebase& code, Setting& setting) : code_(code), setting_(setting) { match_contracts(code, setting); }

  /// A test for each input, or for the first ones if the deadline comes. `limit` is in steps.
  std::vector<Test> examine(const std::vector<Value>& inputs, Steps limit = full_step_limit);

 private:
  const Codebase& code_;
  Setting& setting_;
  std::optional<Runner> runner_;
  std::optional<Judge> judge_;
  EngineKind engine_ = EngineKind::automatic;
};

Verdict verdict_on(const Test& test);

}  // namespace mbfl
