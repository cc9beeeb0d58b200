#include "testbench/generated/matrix/kill_matrix.hpp"

#include "base/distance.hpp"
#include "mbfl/error.hpp"

namespace mbfl {

Kill kill_of(const Run& run, const Test& test) {
  if (run.output == test.actual.output) return Kill::none;
  if (!test.fails()) return test.accepts(run) ? Kill::none : Kill::changed;
  if (test.accepts(run)) return Kill::fixed;
  if (test.standard != Standard::same_output) return Kill::changed;
  // Crashing in another way is no progress, however short the message.
  const bool is_closer = run.ending == Ending::returned && output_distance(run.output, test.expected) <
                                                               output_distance(test.actual.output, test.expected);
  return is_closer ? Kill::closer : Kill::changed;
}

std::vector<KillRow> kill_rows(Session& session, const std::vector<Mutant>& mutants, const Tests& tests,
                               Effort& effort) {
  std::vector<KillRow> rows;
  rows.reserve(mutants.size());
  for (const Mutant& mutant : mutants) rows.push_back({mutant, {}});
  for (const Batch& batch : make_batches(mutants, &session)) {
    CompiledBatch compiled(session, batch, effort);
    effort.invalid += std::ssize(batch.mutants) - std::ssize(compiled.variants());
    compiled.foresee(
        tests, [](const Test& test) { return test.limit; }, compiled.variants());
    for (const auto& test : tests) {
      compiled.decide(*test, test->limit, compiled.variants(), [&](std::span<const int> variants, const Run& run) {
        const Kill kill = kill_of(run, *test);
        for (const int variant : variants) rows[batch.mutants[variant] - mutants.data()].kills.push_back(kill);
      });
    }
  }
  return rows;
}

}  // namespace mbfl
