#pragma once

#include "base/value.hpp"
#include "platform/deadline.hpp"
#include "platform/process.hpp"

namespace mbfl::node {

/// Evaluates conditions on recorded calls, in a worker of its own. For use on one thread.
class Sieve {
 public:
  /// The deadline must outlive it.
  explicit Sieve(const Deadline& deadline);

  /// For each precondition and then each postcondition of a `Contract` of worker/contracts.js, a `1` or a `0` for each
  /// call. Throws `Interrupted` past the deadline.
  std::vector<std::string> truths(Value contract, const std::vector<std::string>& calls);

 private:
  const Deadline& deadline_;
  Process worker_;
};

}  // namespace mbfl::node
