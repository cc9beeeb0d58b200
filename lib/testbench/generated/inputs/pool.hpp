#pragma once

#include <array>
#include <span>
#include <unordered_set>

#include "base/random.hpp"
#include "testbench/generated/inputs/dictionary.hpp"
#include "testbench/generated/inputs/grammar/language.hpp"
#include "testbench/generated/inputs/labeler.hpp"
#include "testbench/generated/inputs/reducer.hpp"

namespace mbfl {

enum class Reduction {
  quick,       ///< As far as makes runs faster.
  exhaustive,  ///< As far as it goes, for people to read.
};

/// All the tests of one search. It grows from the reported input by reduction and by coverage-guided generation.
/// What it holds depends on the seed, and not on the number of workers.
class Pool {
 public:
  /// Given a language, which must outlive the pool, it makes and takes only inputs of that. `derivation` is the
  /// reported input's, if that is known.
  Pool(InputLabeler& labeler, std::shared_ptr<const Test> reported, std::uint64_t seed, const Language* language,
       Derivation derivation);

  /// Reduces the reported input from both ends, keeping every test met. Stops at that share of the time.
  /// The worker that is done first then calls `meanwhile`, if that is given, with its number.
  void reduce(Reduction how, double time_share, const std::function<void(std::size_t)>& meanwhile = {});
  /// Tries up to `count` new inputs, fewer if that would take more than `work`, and returns the tests made.
  /// Given statements to `aim` at, it starts from tests that reach them. Stops at that share of the time.
  Tests generate(const InputDictionary& dictionary, std::size_t count, Steps work, std::span<const int> aim,
                 double time_share);
  /// Adds the test for an input from elsewhere, and returns it. Null if it is known, too heavy or not in the language.
  std::shared_ptr<const Test> adopt(const Value& input);
  /// A new input, not judged, made from the tests so far.
  [[nodiscard]] Value vary(const InputDictionary& dictionary, Random& random) const;
  /// Makes generation go another way from here on.
  void reseed(std::uint64_t salt) { seed_ = mix(seed_, salt); }
  /// Makes generation start often from `test`.
  void favour(const std::shared_ptr<const Test>& test) { favoured_.push_back(test); }

  [[nodiscard]] const Tests& tests() const { return tests_; }
  [[nodiscard]] const Test& reported() const { return *tests_.front(); }
  /// The smallest input that reduction found.
  [[nodiscard]] const Test& reduced() const { return *reduced_; }
  [[nodiscard]] const std::shared_ptr<const Test>& shared_reduced() const { return reduced_; }
  /// Whether the reported input costs little more to work with than the reduced one.
  [[nodiscard]] bool is_reported_light() const {
    return reported().weight() <= max_growth * reduced_->weight() &&
           reported().size <= max_growth * reduced_->size + spare_size;
  }
  /// What generation has taken so far.
  [[nodiscard]] Steps work() const { return work_; }

 private:
  /// How far a light test may exceed the reduced one. That may be tiny, so a multiple alone would be too strict.
  static constexpr int max_growth = 4;
  static constexpr std::size_t spare_size = 600;
  static constexpr Steps spare_weight = 2000;

  /// An input that is yet to be judged.
  struct Draft {
    Value input;
    Derivation derivation{};
  };

  bool add(const std::shared_ptr<const Test>& test);
  [[nodiscard]] const std::shared_ptr<const Test>& pick_parent(std::span<const int> aim, Random& random) const;
  [[nodiscard]] Draft child_of(const Test& parent, const Test& donor, const InputDictionary& dictionary,
                               Random& random) const;
  void shrink(const Test& test, const ReductionStyle& style, const std::function<Attempt(Draft)>& judge) const;

  InputLabeler* labeler_;
  const Language* language_;
  std::uint64_t seed_;
  std::uint64_t attempts_ = 0;
  Steps work_ = 0;
  Tests tests_;
  std::shared_ptr<const Test> reduced_;
  Tests favoured_;
  std::unordered_set<std::uint64_t> hashes_;
  /// The features seen, and the tests that were first to show one: for passing tests, then for failing ones.
  std::array<std::vector<bool>, 2> seen_;
  std::array<Tests, 2> novel_;
};

}  // namespace mbfl
