#include "base/json.hpp"
#include "mutate/operators.hpp"
#include "reference_matrix.hpp"
#include "support.hpp"
#include "testbench/generated/generated_tests.hpp"
#include "testbench/generated/matrix/kill_matrix.hpp"

namespace mbfl::test {
namespace {

/// Compares every `stride`th row of each tier's matrix with the plain way's, and returns what the fast way took.
Effort check_against_reference(const Program& program, const Oracle& oracle, const Input& input,
                               std::initializer_list<std::pair<Tier, int>> strides,
                               EngineKind engine = EngineKind::duktape) {
  const Options options{.time_limit = 3600};
  OracleJob job(backend_of(oracle), options);
  job.engine.kind = engine;
  GeneratedTests generated(codebase_of(program), parse_json(input.json(), ""), job);
  generated.gather_tests();
  const Tests tests = select_suite(generated.pool.tests(), 3, 4).all();
  Effort effort;
  int count = 0;
  for (const Node* statement : generated.suspects()) {
    for (const auto& [tier, stride] : strides) {
      for (const KillRow& row : kill_rows(generated.runner.session(0),
                                          mutants_at(*statement, *generated.ingredients, tier), tests, effort)) {
        if (++count % stride != 0) continue;
        CAPTURE(statement->line, describe(row.mutant));
        REQUIRE(row.kills == reference_kill_row(generated.code, row.mutant, tests, job.engine).kills);
      }
    }
  }
  return effort;
}

}  // namespace

TEST_CASE("the fast path gives the reference path's kill matrix", "[matrix]") {
  const Case files = Case::around(example(GENERATE("heap.js", "roman.js")));
  const Effort effort = check_against_reference(Program::from_file(files.program), Oracle::from_file(files.oracle),
                                                Input::from_file(files.input),
                                                {{Tier::classic, 2}, {Tier::likely, 13}, {Tier::wide, 197}});
  CHECK(effort.runs < effort.pairs / 2);
}

TEST_CASE("it does so for functions nested in a module, on both engines", "[matrix]") {
  const auto source = [](const std::string& op) {
    return Program::from_source(R"((function (out) {
      const limit = 2
      function Tally() { this.n = 0 }
      Tally.prototype = { add(x) { if (x )" +
                                op + R"( limit) this.n += x
        return this } }
      { let scale = 3
        out.exports = function (list) { return list.reduce(function (t, x) { return t.add(x) }, new Tally()).n * scale } }
    })(module))");
  };
  const auto [engine, stride] = GENERATE(table<EngineKind, int>({{EngineKind::duktape, 1}, {EngineKind::node, 4}}));
  const Effort effort =
      check_against_reference(source(">"), Oracle::from_program(source(">=")), Input::parse("[[1, 2, 3]]"),
                              {{Tier::classic, stride}, {Tier::remote, 150 * stride}}, engine);
  CHECK(effort.invalid == 0);
}

TEST_CASE("it does so with recursion, side effects and top-level code too", "[matrix]") {
  const std::string preamble = GENERATE("", "const start = [0].length\n");
  const auto source = [&](const std::string& base) {
    return preamble +
           "function f(n, list) {\n const seen = []\n while (take(list, seen) > 0) n++\n return [depth(n) + depth(n - "
           "1), seen]\n}\n"
           "function take(list, seen) { seen.push(list.pop()); return list.length }\n"
           "function depth(n) { return n <= " +
           base + " ? 0 : 1 + depth(n - 1) }";
  };
  const Effort effort = check_against_reference(
      Program::from_source(source("1")), Oracle::from_program(Program::from_source(source("0"))),
      Input::parse("[3, [1, 2]]"), {{Tier::classic, 1}, {Tier::likely, 1}, {Tier::wide, 11}});
  CHECK(effort.timeouts > 0);
}

}  // namespace mbfl::test
