#pragma once

#include <cmath>
#include <fstream>

#include "platform/deadline.hpp"
#include "platform/network.hpp"
#include "platform/process.hpp"
#include "testbench/project/protocol.hpp"

namespace mbfl::suite {

/// When to stop waiting for the tests.
struct Patience {
  double silence = HUGE_VAL;                  ///< Seconds in which they log nothing.
  double time_share = 1;                      ///< Of the time limit.
  double without_service = HUGE_VAL;          ///< Seconds in which none passes, once a connection has failed.
  std::function<void(const Log&)> on_wait{};  ///< Called again and again while they run.
};

/// One start of the test command. It ends with this object.
class TestProcess {
 public:
  /// It empties the files `log` and `orders` in `exchange`, through which the harness talks.
  TestProcess(const Process::Command& command, const std::filesystem::path& exchange, const Deadline& deadline);
  ~TestProcess();
  TestProcess(const TestProcess&) = delete;
  TestProcess& operator=(const TestProcess&) = delete;

  /// Reads the log until the command ends, patience runs out, or a live trial waits for an order. True if one does.
  bool read(const Patience& patience);
  /// Answers the trial that waits.
  void send(const Value& order);

  Log log;

 private:
  /// False if nothing has been added.
  bool read_new_lines();
  [[nodiscard]] bool is_waiting() const { return !log.replays.empty() && log.replays.back().is_waiting; }
  bool has_failed_connection();

  const Deadline& deadline_;
  const Deadline clock_;
  std::filesystem::path exchange_;
  std::ifstream log_file_;
  std::string line_;
  std::ofstream orders_;
  bool is_sandboxed_;
  Process process_;
  std::optional<NetworkCounters> network_;
};

}  // namespace mbfl::suite
