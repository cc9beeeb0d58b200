// What the rest of the library knows about running JavaScript.
#pragma once

#include <mbfl/error.hpp>
#include <mbfl/options.hpp>
#include <memory>
#include <span>
#include <string_view>

#include "base/observations.hpp"
#include "base/value.hpp"
#include "engine/run.hpp"
#include "platform/deadline.hpp"
#include "platform/file_state.hpp"
#include "syntax/codebase.hpp"

namespace mbfl {

/// Expressions without side effects, any one of which can stand at a site.
struct Schema {
  const Node* site = nullptr;
  std::vector<const Binding*> variables;  ///< All that the variants read. Each has its value by the site.
  std::vector<std::string> variants;
};

/// A variant that is evaluated beside the one in use, the leader, for as long as the two agree.
struct Follower {
  int variant = 0;
  /// After the run: 0 if its own run would have ended exactly as the leader's did. Otherwise a hash of when and how it
  /// first differed, so that only followers with equal hashes can end alike for this reason.
  std::uint64_t divergence = 0;
};

/// Runs one program on one thread. No run sees a trace of another. Runs throw `Interrupted` past the deadline.
class Session {
 public:
  Session() = default;
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  /// Runs the program as it is written.
  virtual Run run(const Value& input, Steps limit, Coverage* coverage) = 0;
  /// The same, adding to `observations` what each expression evaluates to.
  virtual void observe(const Value& input, Steps limit, Observations& observations) = 0;

  /// Sets what `run_changed` runs, until the next call. False if that does not compile.
  virtual bool change(const SourceFile& file, const Edits& edits) = 0;
  /// Only for an engine that `shares_runs`.
  virtual bool change(const Schema& /*schema*/) { return false; }
  /// What the last change took beyond compiling one small function, counted in steps.
  [[nodiscard]] virtual Steps change_work() const = 0;
  virtual Run run_changed(const Value& input, Steps limit, int variant, std::span<Follower> followers) = 0;
  /// A run for each of `variants`.
  virtual std::vector<Run> run_each(const Value& input, Steps limit, std::span<const int> variants);
};

/// A program made ready to run. Safe to share between threads.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// The engine and the deadline must outlive the session.
  [[nodiscard]] virtual std::unique_ptr<Session> open(const Deadline& deadline) const = 0;
  /// Whether its sessions take schemata and followers.
  [[nodiscard]] virtual bool shares_runs() const = 0;
  /// What a run takes besides its steps, counted in steps.
  [[nodiscard]] virtual Steps run_overhead() const = 0;
};

/// The code is sound, but it needs the other engine.
class NeedsNode : public Error {
 public:
  using Error::Error;
};

/// What the output of a run that returns is.
enum class Printing : std::uint8_t {
  inspected,
  inspected_json,  ///< As `inspect_json` prints the result's JSON.
  json,
};

/// How to run a program.
struct EngineChoice {
  EngineKind kind = EngineKind::duktape;  ///< Not `automatic`.
  const Codebase* check = nullptr;        ///< Its entry point rules on each run.
  Printing printing = Printing::inspected;
  /// If given, the JSON of a `Watch` of node/worker/watcher.js. It needs Node.js.
  std::string watch{};
  /// If given, the program finds these states when it reads those files. They must outlive the engine.
  const FileStates* files = nullptr;
};

/// For engines: finishes the output of a run, which is JSON unless `printing` is `inspected`.
Run printed(Run run, Printing printing);

/// Throws the `Error` that a refused run of `code` stands for.
[[noreturn]] void throw_refusal(const Codebase& code, const Run& run);

}  // namespace mbfl
