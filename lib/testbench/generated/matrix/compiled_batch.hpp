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

  /// Decides what each of `variants` gives on `test`, exactly as separate runs would, but with as few as it can.
  void decide(const Test& test, Steps limit, std::span<const int> variants, const Report& report);

 private:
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
