#include "testbench/generated/crash_cause.hpp"

#include "mutate/operators.hpp"
#include "rank/workarounds.hpp"
#include "testbench/generated/matrix/sweep.hpp"
#include "testbench/generated/time_shares.hpp"

namespace mbfl {
namespace {

/// In steps, a fraction of a second.
constexpr Steps work_for_cures = 8'000'000;
/// Each is compiled and run for every input that crashes alike.
constexpr std::size_t max_cures = 8;

/// The first of `mutants` with which the test returns. An edit that throws before the crash says nothing of its cause.
std::optional<Mutant> first_cure(Session& session, const std::vector<Mutant>& mutants, const Test& test,
                                 Effort& effort) {
  const Mutant* first = nullptr;
  for (const Batch& batch : make_batches(mutants, &session)) {
    CompiledBatch compiled(session, batch, effort);
    compiled.decide(test, test.limit, compiled.variants(), [&](std::span<const int> variants, const Run& run) {
      for (const int variant : run.ending == Ending::returned ? variants : std::span<const int>()) {
        if (first == nullptr || batch.mutants[variant] < first) first = batch.mutants[variant];
      }
    });
  }
  return first != nullptr ? std::optional(*first) : std::nullopt;
}

/// One for each statement, the most natural first.
std::vector<Mutant> cures_of_reported(GeneratedTests& generated, const Ingredients& ingredients) {
  const Test& reported = generated.pool.reported();
  std::vector<const Node*> statements = generated.code.statements();
  // An edit of the statement that crashes ends the crash whatever its cause.
  const Node* crash =
      generated.code.module_or_main(reported.actual.error_module).file->statement_at(reported.actual.error_line);
  std::erase_if(statements,
                [&](const Node* node) { return node == crash || !reported.reaches(node->statement_index); });
  // What seldom runs is what a smaller input may lose.
  std::ranges::stable_sort(statements, {}, [&](const Node* node) { return reported.hits[node->statement_index]; });
  const auto seek = [&](std::size_t i, Session& session, Effort& effort) {
    std::vector<Mutant> mutants = mutants_at(*statements[i], ingredients, Tier::classic);
    std::ranges::move(mutants_at(*statements[i], ingredients, Tier::likely), std::back_inserter(mutants));
    std::erase_if(mutants, [](const Mutant& mutant) { return evades(mutant) && !mutant.is_deletion(); });
    return first_cure(session, mutants, reported, effort);
  };
  std::vector<Mutant> cures;
  sweep(generated.runner, statements.size(), {work_for_cures, share_of_time::pinning_a_crash}, generated.job.effort,
        seek, [&](std::size_t /*statement*/, std::optional<Mutant> cure) {
          if (cure) cures.push_back(std::move(*cure));
        });
  std::ranges::stable_sort(cures, {}, &Mutant::cost);
  cures.resize(std::min(cures.size(), max_cures));
  return cures;
}

}  // namespace

void pin_cause_of_crash(GeneratedTests& generated, Observations observations) {
  std::vector<Mutant> cures = cures_of_reported(generated, Ingredients(generated.code, std::move(observations)));
  generated.labeler.has_reported_cause = [&generated, cures = std::move(cures)](const Test& test, Session& session) {
    const Test& reported = generated.pool.reported();
    const auto is_kept = [](auto own, auto original) { return own > 0 || original == 0; };
    if (test.input.items.size() < reported.input.items.size()) return false;
    if (cures.empty()) return std::ranges::equal(test.hits, reported.hits, is_kept);
    Effort uncounted;
    return std::ranges::all_of(
        cures, [&](const Mutant& cure) { return first_cure(session, {cure}, test, uncounted).has_value(); });
  };
}

}  // namespace mbfl
