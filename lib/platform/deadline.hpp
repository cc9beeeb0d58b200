#pragma once

#include <atomic>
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

  /// Counted from the start. No other thread may be asking.
  void move_to(double seconds) { seconds_ = seconds; }

  [[nodiscard]] double elapsed() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  [[nodiscard]] double left() const { return seconds_ - elapsed(); }
  [[nodiscard]] double share_spent() const { return elapsed() / seconds_; }
  [[nodiscard]] bool cancelled() const { return stop_.stop_requested(); }
  /// Whether that share of the time is spent.
  [[nodiscard]] bool passed(double share = 1) const { return cancelled() || elapsed() >= share * seconds_; }
  /// The same, for one who gives up work if so.
  [[nodiscard]] bool cuts_short(double share) const { return passed(share) && (has_cut_ = true); }
  /// Whether the clock, rather than a count of work, has ended something.
  [[nodiscard]] bool has_cut() const { return has_cut_; }
  void check() const {
    if (cuts_short(1)) throw Interrupted();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
  double seconds_ = 1e18;
  std::stop_token stop_;
  mutable std::atomic<bool> has_cut_ = false;
};

}  // namespace mbfl
