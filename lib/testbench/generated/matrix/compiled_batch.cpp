#include "testbench/generated/matrix/compiled_batch.hpp"

#include <algorithm>
#include <utility>

namespace mbfl {
namespace {

/// Compiling is charged in steps, so that budgets of work cover it.
constexpr Steps work_to_compile = 1500;
constexpr Steps work_for_each_variant = 50;

}  // namespace

CompiledBatch::CompiledBatch(Session& session, const Batch& batch, Effort& effort)
    : session_(session), batch_(batch), effort_(effort), together_(compile()) {
  for (int variant = 0; variant < std::ssize(batch.mutants); ++variant) {
    // One bad mutant costs its batch the shared compile, and no more.
    if (together_ || compile_alone(variant)) variants_.push_back(variant);
  }
}

bool CompiledBatch::compile() {
  const auto* schema = std::get_if<Schema>(&batch_.change);
  const bool compiles = schema != nullptr
                            ? session_.change(*schema)
                            : session_.change(batch_.mutants.front()->file(), std::get<Edits>(batch_.change));
  effort_.work += work_to_compile + work_for_each_variant * std::ssize(batch_.mutants) + session_.change_work();
  return compiles;
}

bool CompiledBatch::compile_alone(int variant) {
  const Mutant& mutant = *batch_.mutants[variant];
  const bool compiles = session_.change(mutant.file(), mutant.edits);
  effort_.work += work_to_compile + session_.change_work();
  return compiles;
}

void CompiledBatch::account(const Test& test, const Run& run) {
  ++effort_.runs;
  effort_.timeouts += run.ending == Ending::timeout ? 1 : 0;
  effort_.work += run.steps + test.weight() - test.actual.steps;
}

Run CompiledBatch::execute(const Test& test, Steps limit, int variant, std::span<Follower> followers) {
  Run run = session_.run_changed(test.input, limit, variant, followers);
  account(test, run);
  effort_.work += std::ssize(followers);
  return run;
}

Run CompiledBatch::execute_alone(const Test& test, Steps limit, int variant) {
  in_place_ = false;
  compile_alone(variant);
  return execute(test, limit, 0, {});
}

void CompiledBatch::decide(const Test& test, Steps limit, std::span<const int> variants, const Report& report) {
  if (variants.empty()) return;
  effort_.pairs += std::ssize(variants);
  const auto is_reached = [&](int variant) { return is_reached_by(*batch_.mutants[variant], test.hits); };
  if (std::ranges::none_of(variants, is_reached)) return report(variants, test.actual);
  if (together_ && std::holds_alternative<Schema>(batch_.change)) return shared_run(test, limit, variants, report);
  if (!together_) {
    for (const int& variant : variants) report({&variant, 1}, execute_alone(test, limit, variant));
    return;
  }
  const std::vector<Run> runs = session_.run_each(test.input, limit, variants);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    account(test, runs[i]);
    report(variants.subspan(i, 1), runs[i]);
  }
}

void CompiledBatch::shared_run(const Test& test, Steps limit, std::span<const int> variants, const Report& report) {
  std::vector<std::vector<int>> groups{{variants.begin(), variants.end()}};
  while (!groups.empty()) {
    std::vector<int> group = std::move(groups.back());
    groups.pop_back();
    std::vector<Follower> followers;
    for (std::size_t i = 1; i < group.size(); ++i) followers.push_back({group[i]});
    if (!in_place_) in_place_ = compile();
    const Run run = execute(test, limit, group.front(), followers);
    if (run.ending == Ending::overflowed) {
      // A schema takes more stack than the plain mutant does.
      for (const int& variant : group) report({&variant, 1}, execute_alone(test, limit, variant));
      continue;
    }
    group.resize(1);
    std::ranges::stable_sort(followers, {}, &Follower::divergence);
    for (std::uint64_t previous = 0; const auto& [variant, divergence] : followers) {
      if (divergence != std::exchange(previous, divergence)) groups.emplace_back();
      (divergence == 0 ? group : groups.back()).push_back(variant);
    }
    report(group, run);
  }
}

}  // namespace mbfl
