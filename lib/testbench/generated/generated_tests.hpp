#pragma once

#include <optional>

#include "mutate/ingredients.hpp"
#include "rank/tally.hpp"
#include "testbench/generated/inputs/pool.hpp"
#include "testbench/generated/inputs/selection.hpp"
#include "testbench/generated/matrix/compiled_batch.hpp"
#include "testbench/generated/oracle_job.hpp"

namespace mbfl {

/// One program and one input, and all that has been learned about them. Any step may throw `Interrupted`, and leaves
/// the evidence so far.
struct GeneratedTests {
  /// Runs the input.
  GeneratedTests(const Codebase& program, const Value& input, OracleJob& shared, Derivation derivation = {});

  /// Reduces the failing input, until that share of the time limit is spent.
  void reduce(Reduction how, double time_share, const std::function<void(std::size_t)>& meanwhile = {});
  /// Reduces the failing input, generates tests around it, and learns the program's ingredients from them.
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
  /// The same, those with a partial repair before the others.
  [[nodiscard]] std::vector<const Node*> promising_suspects() const;
  /// The checked ones.
  [[nodiscard]] std::vector<Mutant> repairs() const;
  [[nodiscard]] bool reached_by_all_failures(const Node& statement) const;
  LineEvidence& evidence_at(const Node& statement) { return evidence.lines[code.location_of(statement)]; }

  const Codebase& code;
  OracleJob& job;
  Runner runner;
  InputLabeler labeler;
  Pool pool;
  std::optional<InputDictionary> dictionary;
  std::optional<Ingredients> ingredients;
  ChosenTests suite;
  Evidence evidence;

 private:
  /// The share of the time limit that will be spent after that share of what is left.
  [[nodiscard]] double share_of_rest(double share) const;
  Observations observe(const Tests& tests);

  Tests kept_;
};

/// Runs the input, on the first engine that can. Throws `Error` or `Cancelled` if that cannot be done.
GeneratedTests open_tests(const Program& program, const Input& input, OracleJob& job);

}  // namespace mbfl
