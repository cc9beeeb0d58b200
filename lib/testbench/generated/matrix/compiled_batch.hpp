#pragma once

#include <functional>
#include <span>

#include "evidence/effort.hpp"
#include "testbench/generated/inputs/test.hpp"
#include "testbench/generated/matrix/batch.hpp"

namespace mbfl {

/// One batch, compiled in one session. It is valid until that session changes again.
class CompiledBatch {
 public:
  /// Called once for each set of variants that end alike.
  using Report = std::function<void(std::span<const int> variants, const Run& run)>;

  CompiledBatch(Session& session, const Batch& batch, Effort& effort);

  /// The variants that compile.
  [[nodiscard]] const std::vector<int>& variants() const { return variants_; }

  /// Decides what each of the `wanted` variants gives on `test`, exactly as separate runs would, but with as few as it
  /// can.
  void decide(const Test& test, Steps limit, std::span<const int> wanted, const Report& report);
  /// A hint that `decide` will be called for those tests, with the limits that `limit_for` gives.
  void foresee(TestSpan tests, Steps (*limit_for)(const Test&), std::span<const int> wanted);

 private:
  struct ByReach {
    std::vector<int> reached;
    std::vector<int> unreached;
  };

  [[nodiscard]] ByReach by_reach(std::span<const int> variants, const Test& test) const;
  bool compile();
  bool compile_alone(int variant);
  void account(const Test& test, const SharedOutcome& outcome);
  Run run_alone(const Test& test, Steps limit, int variant);

  Session& session_;
  const Batch& batch_;
  Effort& effort_;
  std::vector<int> variants_;
  bool together_;
  bool in_place_ = true;
};

}  // namespace mbfl
