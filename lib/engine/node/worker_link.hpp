#pragma once

#include <optional>
#include <tuple>

#include "engine/node/session.hpp"

namespace mbfl::node {

/// One input, and the variants to run on it.
struct Request {
  Request(const Value& input, Steps step_limit, std::vector<std::vector<int>> variants);

  std::string arguments;  ///< The input's JSON, as a JSON string.
  Steps limit;
  std::vector<std::vector<int>> groups;  ///< Together where they may share a run.

  bool operator<(const Request& other) const {
    return std::tie(limit, arguments, groups) < std::tie(other.limit, other.arguments, other.groups);
  }
};

/// Each with the variants that it is for.
using Replies = std::vector<std::pair<std::vector<int>, Value>>;

/// Talks to one worker, and replaces it when it is lost.
class WorkerLink {
 public:
  WorkerLink(const Prepared& prepared, const Deadline& deadline) : prepared_(prepared), deadline_(deadline) {}

  /// Starts a worker if there is none. Returns how many there have been.
  int start();
  /// Sends a task that has one answer. Nothing if the worker is lost.
  std::optional<Value> ask(const std::string& task);
  /// The same for a task that a later worker must be given too, in place of the last such.
  std::optional<Value> ask_lasting(std::string task);

  /// One attempt at all of them. Nothing for a request that was not answered in full.
  std::vector<std::optional<Replies>> try_all(std::string_view version, std::span<const Request> requests);
  /// The reply is undefined for a variant that took its worker with it.
  Replies run(std::string_view version, const Request& request);

 private:
  struct Exchange;

  bool exchange(Exchange& state, std::string_view version, std::span<const Request> requests, bool one_by_one);
  [[nodiscard]] Process::Patience patience_for(double seconds) const;
  void send(const std::string& message);
  std::optional<Value> receive(double seconds);

  const Prepared& prepared_;
  const Deadline& deadline_;
  std::optional<Process> worker_;
  int workers_ = 0;
  std::string lasting_task_;
  std::string last_words_;
};

}  // namespace mbfl::node
