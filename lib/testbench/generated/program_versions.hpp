#pragma once

#include "testbench/generated/generated_tests.hpp"
#include "testbench/version_runner.hpp"

namespace mbfl {

/// Loads each version of the program anew, and runs the suite's inputs on it.
class ProgramVersions final : public VersionRunner {
 public:
  /// The suite must stay as it is meanwhile.
  explicit ProgramVersions(const GeneratedTests& generated) : generated_(generated), tests_(generated.suite.all()) {}

  std::vector<std::vector<Kill>> run(std::span<const FileStates> versions, const TestList& tests) override;
  Confirmation confirm(const FileStates& version, const TestList& tests) override {
    return {run({&version, 1}, tests).front()};
  }
  /// A version is about as quick.
  std::vector<bool> screen(const std::vector<Mutant>& mutants, std::size_t /*test*/) override {
    std::vector<bool> none(mutants.size());
    return none;
  }

 private:
  [[nodiscard]] std::vector<Kill> run_on(EngineKind engine, const FileStates& version, const TestList& tests) const;

  const GeneratedTests& generated_;
  Tests tests_;
};

}  // namespace mbfl
