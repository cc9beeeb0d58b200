#pragma once

#include "mbfl/generate.hpp"
#include "search/inquiry.hpp"

namespace mbfl {

/// Runs inputs on a program and asks the oracle about them, when no failure has been reported.
class Examiner {
 public:
  /// Both must outlive it.
  Examiner(const Codebase& code, Setting& setting) : code_(code), setting_(setting) {}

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

/// Up to `count` distinct inputs of the language. With 0, enough to use every alternative, and at least 20.
std::vector<Value> derive_inputs(const Language& language, std::size_t count, std::uint64_t seed,
                                 const Deadline& deadline);

/// Inputs of a few common shapes, with an argument for each of the entry point's parameters.
std::vector<Value> guess_inputs(const Codebase& code);

}  // namespace mbfl
