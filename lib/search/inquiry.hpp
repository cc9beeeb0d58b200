#pragma once

#include <optional>

#include "inputs/pool.hpp"
#include "inputs/selection.hpp"
#include "matrix/trial.hpp"
#include "mutate/vocabulary.hpp"
#include "oracle/contracts.hpp"
#include "rank/tally.hpp"
#include "search/parts.hpp"
#include "search/sharing.hpp"
#include "search/timeline.hpp"

namespace mbfl {

/// What one call of the library works with, whichever version of the program it is looking at.
struct Setting {
  Setting(const Authority& authority, const Options& given, const Parts& enabled = {})
      : oracle(authority),
        options(given),
        parts(enabled),
        deadline(usable_share * given.time_limit, given.stop),
        workers(given.jobs),
        timeline(given, deadline) {}

  /// The rest of the time limit is for ranking and reporting.
  static constexpr double usable_share = 0.97;

  const Authority& oracle;
  const Options& options;
  Parts parts;
  Deadline deadline;
  Workers workers;
  Timeline timeline;
  Effort effort;
  EngineChoice engine{EngineKind::duktape, oracle.check(),
                      oracle.speaks_json() ? Printing::inspected_json : Printing::inspected,
                      watch_json(oracle.contracts(), Watching::judges)};
  std::vector<std::string> notes;
};

/// After an engine has refused the code: turns to Node.js, or throws `Error` if that is not allowed or not there.
void fall_back_on_node(Setting& setting, const NeedsNode& reason);

/// Returns what `work` does, on the first engine that can.
template <typename Work>
auto on_some_engine(Setting& setting, const Work& work) {
  if (setting.options.engine == EngineKind::node) setting.engine.kind = EngineKind::node;
  try {
    return work();
  } catch (const NeedsNode& reason) {
    fall_back_on_node(setting, reason);
  }
  return work();
}

/// One program and one input, and all that has been learned about them. Any step may throw `Interrupted`, and leaves
/// the evidence so far.
struct Inquiry {
  /// Runs the input.
  Inquiry(const Codebase& program, const Value& input, Setting& shared, Derivation derivation = {});

  /// Reduces the failing input, generates tests around it, and learns the program's vocabulary from them.
  void gather_tests();
  /// The same around an input that passes: there is nothing to reduce, and no suite.
  void gather_passing_tests(const std::vector<Value>& more_inputs);
  /// Chooses the suite anew from the pool, and records its spectrum.
  void choose_suite();
  /// Adds a test to the suite that has told mutants apart.
  void keep(const std::shared_ptr<const Test>& test);
  /// Does `work`, and then forgets the tests that it made or kept.
  void without_trace(const std::function<void()>& work);

  /// The statements that failing tests reach, the most suspicious first.
  [[nodiscard]] std::vector<const Node*> suspects() const { return suspects_in(code, evidence); }
  [[nodiscard]] bool reached_by_all_failures(const Node& statement) const;
  LineEvidence& evidence_at(const Node& statement) { return evidence.lines[code.location_of(statement)]; }

  const Codebase& code;
  Setting& setting;
  Runner runner;
  Judge judge;
  Pool pool;
  Purity purity;
  std::optional<Lexicon> lexicon;
  std::optional<Vocabulary> vocabulary;
  Suite suite;
  Evidence evidence;

 private:
  /// The share of the time limit that will be spent after that share of what is left.
  [[nodiscard]] double share_of_rest(double share) const;
  Observations observe(const Tests& tests);

  Tests kept_;
};

/// Runs the input, on the first engine that can. Throws `Error` or `Cancelled` if that cannot be done.
Inquiry open_inquiry(const Program& program, const Input& input, Setting& setting);

}  // namespace mbfl
