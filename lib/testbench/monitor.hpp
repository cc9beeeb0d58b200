#pragma once

#include <span>

#include "syntax/node.hpp"
#include "testbench/timeline.hpp"

namespace mbfl {

/// The clock and the user, as a search sees them.
class Monitor {
 public:
  Monitor() = default;
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  virtual ~Monitor() = default;

  /// For one who gives up work once that share of the time limit is spent.
  virtual bool is_out_of_time(double share) = 0;
  /// Tells the user of a step, and why it is taken.
  virtual void report_step(const Phase& phase, const std::string& reason) = 0;
  virtual void report_leaders(std::span<const Node* const> statements) = 0;
};

}  // namespace mbfl
