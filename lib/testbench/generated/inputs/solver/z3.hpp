#pragma once

#include "platform/deadline.hpp"
#include "platform/process.hpp"

namespace mbfl {

/// Z3, in a process of its own, so that a query which hangs or crashes it costs only its own answer.
class Z3 {
 public:
  /// The deadline must outlive it.
  explicit Z3(const Deadline& deadline) : deadline_(deadline) {}

  /// Why there is no solver; empty if there is one.
  static std::string problem();

  /// What it prints for SMT-LIB commands: first "sat", "unsat" or "unknown". Throws `Interrupted` past the deadline.
  std::string answer(const std::string& query);

 private:
  const Deadline& deadline_;
  std::optional<Process> process_;
};

}  // namespace mbfl
