// A shard file is one JSON object with all that a ranking needs, the ranked sources included.
#pragma once

#include <memory>

#include "base/value.hpp"
#include "report/ranking_input.hpp"

namespace mbfl {

std::string shard_text(const RankingInput& ranking_input, Shard shard);

/// A shard file, read but for its mutants, which must point into one codebase for all shards.
class ShardFile {
 public:
  /// Throws `Error` unless it is a shard file of a version that we know. So does each function below.
  ShardFile(std::string_view text, std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Shard shard() const;
  /// The first thing, such as "sources", in which its search differs from the other's. Empty if there is none.
  [[nodiscard]] std::string difference_from(const ShardFile& other) const;

  [[nodiscard]] std::unique_ptr<Codebase> code() const;
  [[nodiscard]] Result frame() const;
  [[nodiscard]] std::vector<FailingTest> failures() const;
  [[nodiscard]] Evidence evidence(const Codebase& code) const;

 private:
  void require(bool is_sound, std::string_view part) const;
  [[nodiscard]] const Value& field(std::string_view key) const;
  [[nodiscard]] Mutant mutant_in(const Value& json, const Codebase& code) const;
  [[nodiscard]] std::vector<Regression> regressions() const;
  [[nodiscard]] std::vector<TestRecord> tests(const Codebase& code) const;

  std::string name_;
  Value json_;
};

inline constexpr std::string_view shard_format = "mbfl-shard";
inline constexpr int shard_version = 1;
/// By `Agreement`.
inline constexpr std::array<std::string_view, 3> agreement_names = {"unknown", "restores", "departs"};
/// By `Encoding`.
inline constexpr std::array<std::string_view, 3> encoding_names = {"utf-8", "utf-8-bom", "other"};

}  // namespace mbfl
