#include "base/json.hpp"
#include "support.hpp"
#include "testbench/generated/generated_tests.hpp"
#include "testbench/generated/inputs/reducer.hpp"

namespace mbfl::test {
namespace {

/// The input reduced while its JSON still has all of `needed`.
std::string reduced(const char* json, const std::vector<std::string>& needed) {
  return to_json(reduce_input(parse_json(json, ""), {.exhaustive = true}, [&](const Value& input) {
    const bool fails =
        std::ranges::all_of(needed, [&](const std::string& part) { return contains(to_json(input), part); });
    return fails ? Attempt::fails : Attempt::passes;
  }));
}

}  // namespace

TEST_CASE("reduction drops elements, keys, text and magnitude", "[inputs]") {
  CHECK(reduced("[[1, 2, 3, 4, 5, 6, 7], 8]", {"3", "6"}) == "[[3,6]]");
  CHECK(reduced(R"([{"a": 1, "b": 500, "c": 3}])", {R"("b")"}) == R"([{"b":0}])");
  CHECK(reduced(R"(["one;\nif (x) { two; bad(7); }\nthree"])", {"bad("}) == R"json(["bad("])json");
}

TEST_CASE("generation finds commands that the input never shows, and near misses", "[inputs]") {
  const auto source = [](const std::string& comparison) {
    return "function f(commands) { let n = 0; for (const c of commands) {\n"
           "if (c[0] === 'add') n += c[1];\n"
           "if (c[0] === 'reset') n = 0; }\n"
           "return n " +
           comparison + " 10; }";
  };
  const auto program = Program::from_source(source(">"));
  const auto oracle = Oracle::from_program(Program::from_source(source(">=")));
  const Options options;
  OracleJob job(backend_of(oracle), options);
  GeneratedTests generated(codebase_of(program), parse_json(R"([[["add", 4], ["add", 6]]])", ""), job);
  generated.gather_tests();

  const int reset = codebase_of(program).locations()[2].statements[1]->statement_index;
  CHECK(std::ranges::any_of(generated.pool.tests(), [&](const auto& test) { return test->reaches(reset); }));
  CHECK(generated.suite.failing.size() > 5);
  CHECK(generated.suite.passing.size() == 60);
  CHECK(std::ranges::all_of(generated.suite.failing, [](const auto& test) { return test->expected == "true"; }));
}

}  // namespace mbfl::test
