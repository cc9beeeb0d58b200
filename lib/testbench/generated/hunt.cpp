#include "testbench/generated/hunt.hpp"

#include <fmt/core.h>

#include "testbench/generated/examiner.hpp"
#include "testbench/generated/inputs/seeds.hpp"
#include "testbench/generated/inputs/solver/explorer.hpp"

namespace mbfl {
namespace {

constexpr int most_rounds = 12;
constexpr std::size_t derived_inputs = 300;
constexpr std::size_t varied_inputs = 1024;
constexpr Steps variation_work = 4'000'000;
constexpr int solver_steps = 60;
constexpr std::size_t most_solver_seeds = 6;
constexpr Steps step_limit = full_step_limit / 10;

class Hunt {
 public:
  Hunt(const Codebase& code, Setting& setting) : code_(code), setting_(setting), examiner_(code, setting) {}

  std::optional<Test> run(const std::vector<Value>& seeds) {
    const bool has_guessed = seeds.empty() && language_ == nullptr;
    try_inputs(has_guessed ? guess_inputs(code_) : seeds);
    const bool can_solve = !found_ && setting_.options.solver && Explorer::problem(code_).empty();
    for (int round = 0; round < most_rounds && !found_ && !setting_.deadline.passed(); ++round) {
      setting_.timeline.enter(phase::generate);
      if (language_ != nullptr)
        try_inputs(derive_inputs(*language_, derived_inputs, mix(setting_.options.seed, round), setting_.deadline));
      if (!found_ && can_solve) solve();
      if (!found_ && !passing_.empty()) vary(round);
    }
    return found_;
  }

  [[nodiscard]] std::size_t tried() const { return tried_; }

 private:
  [[nodiscard]] bool is_valid(const Value& input) const {
    return language_ == nullptr || language_->derivation_of(input);
  }

  /// Where both throw, the input was only of the wrong kind, and the two complain in different words.
  void note(const Test& test) {
    ++tried_;
    const bool both_crash = test.actual.ending == Ending::crashed && test.expected.starts_with(thrown_prefix);
    if (verdict_on(test) == Verdict::failing && !both_crash && (!found_ || test.size < found_->size) &&
        is_valid(test.input))
      found_ = test;
  }

  void try_inputs(const std::vector<Value>& inputs) {
    for (Test& test : examiner_.examine(inputs, step_limit)) {
      note(test);
      const auto is_new = [&](std::uint32_t feature) { return features_.insert(feature).second; };
      if (verdict_on(test) == Verdict::passing && std::ranges::count_if(test.features, is_new) > 0 &&
          is_valid(test.input))
        passing_.push_back(std::move(test));
    }
  }

  void solve() {
    if (!explorer_) {
      explorer_.emplace(code_, setting_.deadline);
      for (std::size_t i = 0; i < std::min(passing_.size(), most_solver_seeds); ++i)
        explorer_->add_seed(passing_[i].input);
    }
    for (int step = 0; step < solver_steps && !found_; ++step) {
      const std::size_t known = explorer_->paths().size();
      if (!explorer_->step()) return;
      for (std::size_t i = known; i < explorer_->paths().size(); ++i) try_inputs({explorer_->paths()[i].input});
    }
  }

  /// From the input that does most, with the others as its relatives.
  void vary(int round) {
    const Value& richest =
        std::ranges::max_element(passing_, {}, [](const Test& test) { return test.features.size(); })->input;
    Inquiry inquiry(code_, richest, setting_);
    for (const Test& test : passing_) inquiry.pool.adopt(test.input);
    const Lexicon lexicon(richest, code_, {});
    inquiry.pool.reseed(round);
    for (const auto& test : inquiry.pool.generate(lexicon, varied_inputs, variation_work, {}, 1)) note(*test);
  }

  const Codebase& code_;
  Setting& setting_;
  const Language* language_ = setting_.language;
  Examiner examiner_;
  std::optional<Explorer> explorer_;
  std::vector<Test> passing_;  ///< Those that did something new.
  std::set<std::uint32_t> features_;
  std::optional<Test> found_;
  std::size_t tried_ = 0;
};

}  // namespace

Test hunt_failure(const Codebase& code, const std::vector<Value>& seeds, Setting& setting) {
  Hunt hunt(code, setting);
  try {
    if (auto found = hunt.run(seeds)) return std::move(*found);
  } catch (const Interrupted&) {
    // Said below.
  }
  if (setting.deadline.cancelled()) throw Cancelled();
  const std::string lack = setting.options.solver ? Explorer::problem(code) : "";
  const char* advice = setting.deadline.has_cut() ? ", or raise --time-limit"
                       : setting.options.grammar  ? ""
                                                  : ", or give a grammar";
  throw NoFailure(fmt::format("no failing input was found among {} tried; name one with --input{}{}", hunt.tried(),
                              advice, lack.empty() ? "" : " (" + lack + ")"));
}

}  // namespace mbfl
