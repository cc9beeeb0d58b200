#pragma once

#include <chrono>
#include <exception>
#include <stop_token>

namespace mbfl {

/// Unwinds work whose deadline has passed. It never leaves the library.
struct Interrupted : std::exception {};

/// When work must end: after a time, or on request.
class Deadline {
 public:
  /// One that never comes.
  Deadline() = default;
  Deadline(double seconds, std::stop_token stop) : seconds_(seconds), stop_(std::move(stop)) {}

  [[nodiscard]] double elapsed() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  [[nodiscard]] bool cancelled() const { return stop_.stop_requested(); }
  /// Whether that share of the time is spent.
  [[nodiscard]] bool passed(double share = 1) const { return cancelled() || elapsed() >= share * seconds_; }
  void check() const {
    if (passed()) throw Interrupted();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
  double seconds_ = 1e18;
  std::stop_token stop_;
};

}  // namespace mbfl
