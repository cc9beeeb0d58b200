#include <set>

#include "base/json.hpp"
#include "support.hpp"
#include "testbench/generated/execute/engines.hpp"
#include "testbench/generated/inputs/solver/explorer.hpp"

namespace mbfl::test {

TEST_CASE("tracing leaves a program's result as it is", "[solver]") {
  const auto [path, json] = GENERATE(table<std::string, std::string>({
      {MBFL_ROOT "/test/fixtures/es5.js", R"([[3, 1, 4, 2], "abba", "k"])"},
      {example("csv.js"), Input::from_file(example("csv.input.json")).json()},
      {example("rpn.js"), Input::from_file(example("rpn.input.json")).json()},
  }));
  const Program program = Program::from_file(path);
  const Value input = parse_json(json, "");
  const Deadline never;
  const Run plain = make_engine(codebase_of(program), {.printing = Printing::json})
                        ->open(never)
                        ->run(input, full_step_limit, nullptr);
  CHECK(to_json(Explorer(codebase_of(program), never).execute(input).value()) == to_json(parse_json(plain.output, "")));
}

TEST_CASE("explore reaches every branch and every kind of throw in the pipelines", "[solver]") {
  const Case files = Case::around(example(GENERATE("pipelines/gradebook.js", "pipelines/commutetrips.js")));
  const Samples samples = explore(Program::from_file(files.program), Oracle::from_file(files.oracle),
                                  read_inputs(files).passing, 0, {.time_limit = 300});
  std::set<std::string> throws;
  for (const Sample& sample : samples.inputs) {
    if (sample.output.starts_with("throw: Error: ")) throws.insert(sample.output);
  }
  CHECK(samples.branches.value().unreached.empty());
  CHECK(samples.branches->reached_at_start < samples.branches->total);
  CHECK(throws.size() == 3);
  CHECK(std::ranges::count(samples.inputs, Verdict::failing, &Sample::verdict) > 0);
}

TEST_CASE("explore gives path conditions, and says why a branch is not reached", "[solver]") {
  const Program program = Program::from_source(R"(function f(qty) {
  if (qty * 7 + 3 === 86425) return 'magic';
  if (qty > 5 && qty < 2) return 'never';
  switch (qty) { case 4711: return 'case'; default: return Math.sin(qty) > 2; }
})");
  const Samples samples = explore(program, std::nullopt, {Input::parse("[1]")});
  const auto magic = std::ranges::find(samples.inputs, "'magic'", &Sample::output);
  REQUIRE(magic != samples.inputs.end());
  CHECK(magic->input.json() == "[12346]");
  CHECK(std::ranges::count(samples.inputs, "'case'", &Sample::output) == 1);
  CHECK(contains(magic->condition, "=== 86425"));
  REQUIRE(samples.branches.value().unreached.size() == 1);
  CHECK(samples.branches->unreached[0].line == 3);
  CHECK(contains(samples.branches->unreached[0].reason, "earlier decisions rule it out"));
}

TEST_CASE("localize finds its own failing input, by the solver where chance would not", "[solver]") {
  const Scratch scratch;
  scratch.write("fee.js", "function fee(qty) {\n  if (qty * 7 + 3 === 86425)\n    return qty + 1;\n  return qty;\n}\n");
  scratch.write("fee.oracle.js", "function fee(qty) { return qty * 7 === 86422 ? qty - 1 : qty; }");
  CHECK(places_in(scratch.shell("mbfl-cli localize fee.js --format json").out, 1) ==
        std::vector<std::string>{"fee.js:3"});
  CHECK(contains(scratch.shell("mbfl-cli localize fee.js --no-solver").err, "no failing input was found"));
  CHECK(contains(
      scratch.shell("PATH=" + std::filesystem::path(MBFL_CLI).parent_path().string() + " mbfl-cli explore fee.js").err,
      "the solver, z3, is not on PATH"));
  CHECK(scratch.shell("mbfl-cli score '" + example("pipelines") + "'").out.ends_with("total: 2.00 / 2\n"));
}

}  // namespace mbfl::test
