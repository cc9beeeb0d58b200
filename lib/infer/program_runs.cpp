#include "infer/runs.hpp"
#include "testbench/generated/matrix/sweep.hpp"

namespace mbfl::inference {
namespace {

/// Recording calls and watching mutants are slow, so both get a sample of the tests.
constexpr std::size_t recorded_tests = 100;
constexpr std::size_t tests_for_a_mutant = 5;
/// For each run, on average, so that a slow program gets fewer runs.
constexpr Steps refuting_work = 1200;
/// Fewer tests that reach the focus would support rules that hold by chance.
constexpr std::size_t min_near_tests = recorded_tests / 4;
/// Shares of the time limit. Refuting may go on longest, since a false rule is worse than a dull one.
constexpr double time_for_mutants = 0.8;
constexpr double time_for_refuting = 0.95;

/// A bound that is mere chance falls to values far from the usual ones, so every other input has some.
constexpr double chance_to_unsettle = 0.5;
/// Some inputs get few odd numbers and some many, so that both mild and wild ones occur.
constexpr double odd_number_chance_step = 0.1;
constexpr int max_odd_number_steps = 7;
/// Rules about a length fall to short lists, which variation seldom makes from long ones.
constexpr std::size_t max_uncut_list = 4;
constexpr double chance_to_shorten = 0.3;
constexpr double chance_to_cut_front = 0.1;

/// Shortens some lists, and makes some numbers small, negative, fractional or large.
void unsettle(Value& value, Random& random, double chance, bool is_list) {
  constexpr std::array odd_numbers = {0.0, 1.0, 2.0, 3.0, -1.0, -7.0, 0.5, 1000.0};
  if (value.type == Type::number && random.chance(chance)) value.number = random.pick(odd_numbers);
  if (is_list && value.items.size() > max_uncut_list && random.chance(chance_to_shorten)) {
    const std::size_t first = random.below(value.items.size());
    value.erase(random.chance(chance_to_cut_front) ? 0 : first, value.items.size() - first);
  }
  for (Value& item : value.items) unsettle(item, random, chance, item.type == Type::array);
}

class ProgramRuns final : public Runs {
 public:
  ProgramRuns(const Codebase& code, GeneratedTests& generated, const Node* focus)
      : code_(code), generated_(generated), job_(generated.job), makes_inputs_(focus == nullptr) {
    std::ranges::copy_if(generated.pool.tests(), std::back_inserter(passing_), [&](const auto& test) {
      return !test->fails() || (&code != &generated.code && !test->is_unrelated);
    });
    Tests near = passing_;
    std::erase_if(near, [&](const auto& test) { return focus != nullptr && !test->reaches(focus->statement_index); });
    if (near.size() < min_near_tests) near = passing_;
    varied_ = varied_tests(std::move(near), recorded_tests, generated.pool.reduced().weight());
  }

  [[nodiscard]] const Codebase& code() const override { return code_; }
  [[nodiscard]] const Ingredients& ingredients() const override { return *generated_.ingredients; }
  [[nodiscard]] bool reaches(const Node& statement) const override {
    return std::ranges::any_of(varied_, [&](const auto& test) { return test->reaches(statement.statement_index); });
  }

  std::vector<std::string> record(const std::vector<Contract>& functions) override {
    Runner runner = watching(functions, Watching::records);
    std::vector<std::vector<std::string>> by_test(varied_.size());
    job_.workers.for_each(varied_.size(), [&](std::size_t i, std::size_t worker) {
      by_test[i] = runner.session(worker).run(varied_[i]->input, limit_, nullptr).calls;
    });
    std::vector<std::string> calls;
    for (auto& of_test : by_test) std::ranges::move(of_test, std::back_inserter(calls));
    return calls;
  }

  Broken refute(const std::vector<Contract>& contracts, std::size_t runs) override {
    Runner runner = watching(contracts, Watching::checks);
    const std::size_t first = std::exchange(next_input_, next_input_ + runs);
    const auto check = [&](std::size_t i, Session& session, Effort& effort) {
      Random random(mix(~job_.options.seed, first + i));
      const Run run =
          session.run(first + i < passing_.size() ? passing_[first + i]->input : fresh_input(random), limit_, nullptr);
      effort.work += run.steps;
      return run.ending == Ending::returned || run.ending == Ending::threw ? run.broken_conditions
                                                                           : std::vector<std::size_t>();
    };
    Broken broken;
    const std::size_t count = makes_inputs_ ? runs : std::min(runs, passing_.size() - std::min(first, passing_.size()));
    sweep(runner, count, {refuting_work * static_cast<Steps>(runs), time_for_refuting}, job_.effort, check,
          [&](std::size_t /*run*/, const std::vector<std::size_t>& conditions) {
            broken.insert(conditions.begin(), conditions.end());
          });
    return broken;
  }

  std::vector<std::optional<Broken>> try_mutants(const std::vector<Contract>& contracts,
                                                 const std::vector<Mutant>& mutants) override {
    Runner runner = watching(contracts, Watching::checks);
    const std::vector<Batch> batches = make_batches(mutants, nullptr);
    std::vector<std::optional<Broken>> broken(mutants.size());
    const auto try_batch = [&](std::size_t i, Session& session, Effort& effort) {
      const Batch& batch = batches[i];
      CompiledBatch compiled(session, batch, effort);
      std::vector<int> alive = compiled.variants();
      for (const auto& test : tests_for(*batch.mutants.front()->statement)) {
        compiled.decide(
            *test, test->limit, std::exchange(alive, {}), [&](std::span<const int> variants, const Run& run) {
              for (const int variant : variants) {
                if (!run.is_runaway()) alive.push_back(variant);
                auto& own = broken[batch.mutants[variant] - mutants.data()];
                (own ? *own : own.emplace()).insert(run.broken_conditions.begin(), run.broken_conditions.end());
              }
            });
      }
      return true;
    };
    sweep(runner, batches.size(), {unlimited_work, time_for_mutants}, job_.effort, try_batch,
          [](std::size_t /*batch*/, bool /*done*/) {});
    return broken;
  }

 private:
  [[nodiscard]] Runner watching(const std::vector<Contract>& contracts, Watching how) const {
    return {code(), {.kind = EngineKind::node, .watch = watch_json(contracts, how)}, job_.workers, job_.deadline};
  }

  [[nodiscard]] Value fresh_input(Random& random) const {
    Value input = generated_.pool.vary(*generated_.dictionary, random);
    if (!job_.options.grammar && random.chance(chance_to_unsettle))
      unsettle(input, random, odd_number_chance_step * random.between(1, max_odd_number_steps), false);
    return input;
  }

  [[nodiscard]] Tests tests_for(const Node& statement) const {
    Tests tests = varied_;
    std::erase_if(tests, [&](const auto& test) { return !test->reaches(statement.statement_index); });
    tests.resize(std::min(tests.size(), tests_for_a_mutant));
    return tests;
  }

  const Codebase& code_;
  GeneratedTests& generated_;
  OracleJob& job_;
  bool makes_inputs_;
  Tests passing_;
  Tests varied_;
  std::size_t next_input_ = 0;
  Steps limit_ = generated_.labeler.limit_near(generated_.pool.reported());
};

}  // namespace

std::unique_ptr<Runs> runs_in(GeneratedTests& generated) {
  return std::make_unique<ProgramRuns>(generated.code, generated, nullptr);
}

std::unique_ptr<Runs> runs_around(const Node& focus, const Codebase& code, GeneratedTests& generated) {
  return std::make_unique<ProgramRuns>(code, generated, &focus);
}

}  // namespace mbfl::inference
