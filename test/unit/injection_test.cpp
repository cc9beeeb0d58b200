#include "instrument/effects.hpp"
#include "mutate/operators.hpp"
#include "support.hpp"
#include "testbench/project/flakiness_check.hpp"
#include "testbench/project/project_replayer.hpp"
#include "testbench/project/replaying.hpp"

namespace mbfl::test {
namespace {

/// It has calls with effects, a getter with one, jumps, `await`, a private field and a load-time constant.
constexpr const char* basket = R"(const FREE_FROM = 3;
exports.Basket = class {
  #reads = 0;
  get reads() { return this.#reads++; }
  async total(queue, log) {
    let sum = 0;
    while (queue.length > 0) {
      if (queue.shift() > FREE_FROM && this.reads < 9) continue;
      sum += (await log.push(sum)) * 2;
      if (sum > 99) break;
    }
    return [sum, this.#reads];
  }
};)";

}  // namespace

TEST_CASE("injected mutants that share runs end as they do when compiled in", "[suite]") {
  const Scratch project;
  project.write("lib.js", basket);
  project.write("lib.test.js", R"(const { Basket } = require('./lib.js');
require('node:test')('sums', async () => require('assert').deepEqual(await new Basket().total([1, 3, 5], []), [2, 2]));)");
  const TestSuite tests{{"node", "--test"}, project.path("")};
  const Options options{.time_limit = 300};
  suite::SuiteJob job(tests, options, suite::Focus::failing_tests);
  suite::Baseline baseline = record_baseline(job);
  check_flakiness(job, baseline, suite::CheckedTests::all_tests);
  suite::ProjectReplayer bench(job, baseline);
  const std::vector<const Node*>& statements = baseline.code->statements();
  REQUIRE(bench.open_screen(0, statements) == suite::Route::injected);
  const auto mutants_of = [&](std::size_t i) {
    return mutants_at(*statements[i / all_tiers.size()], bench.ingredients(), all_tiers.at(i % all_tiers.size()), 7.5);
  };
  const std::vector<suite::Screening> screenings =
      bench.screen(all_tiers.size() * statements.size(), mutants_of, 10'000, 1);
  const Effort effort = job.effort;

  std::vector<KillRow> rows;
  std::vector<Kill> injected;
  for (const suite::Screening& screening : screenings) {
    for (std::size_t i = 0; i < screening.mutants.size(); ++i) {
      if (screening.kills[i] == Kill::untried) continue;
      rows.push_back({screening.mutants[i], {Kill::untried}});
      injected.push_back(screening.kills[i]);
    }
  }
  bench.replay(
      pointers_to(rows), suite::Route::compiled, [](const KillRow& /*row*/, std::size_t /*test*/) { return true; }, 1);
  std::vector<std::string> differing;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].kills != std::vector{injected[i]})
      differing.push_back(describe(rows[i].mutant) + ": " + letters_of({injected[i]}) + letters_of(rows[i].kills));
  }
  CAPTURE(differing);
  CHECK(differing.empty());
  CHECK(std::ranges::count(injected, Kill::fixed) > 0);
  CHECK(effort.mutants > 500);
  CHECK(4 * effort.runs < 3 * effort.mutants);
}

TEST_CASE("only an expression that changes nothing shares a run", "[suite]") {
  for (const char* harmless : {"a <= b === !c", "a != -b", "Math.max(a, b.slice(1).length)", "typeof (a)",
                               "/x/.test(a)", "a ?? [b]", "`${a}`", "newer"})
    CHECK_FALSE(may_have_effects(harmless));
  for (const char* other : {"a = b", "a <<= 1", "a ||= b", "a++", "--a", "a.pop()", "f (a)", "a[0](b)", "a?.(b)",
                            "pattern.test(a)", "tag`a`", "await a", "delete a.b", "new A", "(a) => a"})
    CHECK(may_have_effects(other));
}

}  // namespace mbfl::test
