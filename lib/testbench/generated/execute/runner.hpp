#pragma once

#include <memory>
#include <vector>

#include "platform/workers.hpp"
#include "testbench/generated/execute/engines.hpp"

namespace mbfl {

/// One program on all workers: a session for each, opened when it is first needed.
class Runner {
 public:
  /// The code, the workers and the deadline must outlive the runner.
  Runner(const Codebase& code, const EngineChoice& choice, Workers& workers, const Deadline& deadline)
      : code_(code),
        workers_(workers),
        deadline_(deadline),
        engine_(make_engine(code, choice, deadline)),
        sessions_(workers.size()) {}

  [[nodiscard]] const Engine& engine() const { return *engine_; }
  [[nodiscard]] const Codebase& code() const { return code_; }
  [[nodiscard]] Workers& workers() const { return workers_; }
  [[nodiscard]] const Deadline& deadline() const { return deadline_; }

  Session& session(std::size_t worker) {
    if (!sessions_[worker]) sessions_[worker] = engine_->open(deadline_);
    return *sessions_[worker];
  }

 private:
  const Codebase& code_;
  Workers& workers_;
  const Deadline& deadline_;
  std::unique_ptr<Engine> engine_;
  std::vector<std::unique_ptr<Session>> sessions_;
};

}  // namespace mbfl
