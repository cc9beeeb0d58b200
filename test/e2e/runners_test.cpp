// Each of the four test runners, as its real package.
#include "base/fields.hpp"
#include "base/json.hpp"
#include "support.hpp"

namespace mbfl::test {

TEST_CASE("each runner puts the example's fault first", "[runners]") {
  const auto [script, runner] = GENERATE(table<std::string, std::string>(
      {{"test", "node --test"}, {"test:mocha", "mocha"}, {"test:jest", "jest"}, {"test:vitest", "vitest"}}));
  const Result result = localize(TestSuite{{"npm", "run", script}, example("project")}, {.time_limit = 300});
  CHECK(result.runner == runner);
  CHECK(result.stats.tests == 14);
  REQUIRE(result.groups.size() == 1);
  CHECK(result.groups[0].tests.size() == 2);
  CHECK(result.groups[0].tests[0].expected == "1350");
  CHECK(result.ranking[0].file.ends_with("src/discounts.js"));
  CHECK(result.ranking[0].line == 21);
  CHECK(result.ranking[0].fix.value().description == "changing `>` to `>=`");
  CHECK(std::ranges::all_of(result.ranking,
                            [](const Suspect& suspect) { return contains(suspect.file, "project/src/"); }));
}

TEST_CASE("each runner takes ES modules", "[runners]") {
  const auto [script, import] = GENERATE(table<std::string, std::string>({
      {"node --test", "import { it } from 'node:test';"},
      {"mocha *.test.js", ""},
      {"NODE_OPTIONS=--experimental-vm-modules jest", ""},
      {"vitest", "import { it } from 'vitest';"},
  }));
  const Scratch scratch;
  std::filesystem::create_symlink(example("project/node_modules"), scratch.path("node_modules"));
  scratch.write("package.json", R"({"type": "module", "scripts": {"test": ")" + script + "\"}}");
  scratch.write("age.js", "export const ADULT = 18;\nexport const isAdult = (age) => age > ADULT;\n");
  scratch.write("age.test.js", import + R"(import assert from 'node:assert'; import { ADULT, isAdult } from './age.js';
it('knows the age', () => assert.equal(ADULT, 18));
for (const age of [17, 18, 19]) it(`judges ${age}`, async () => assert.equal(await isAdult(age), age >= 18));)");
  const auto [status, out, err] = scratch.shell("mbfl-cli suite --time-limit 300 --format json -- npm test");
  CAPTURE(script, err);
  CHECK(places_in(out, 1) == std::vector<std::string>{"age.js:2"});
  CHECK(text_at(parse_json(out, ""), "confidence") == "repair");
  CHECK(count_at(*parse_json(out, "").find("stats"), "tests") == 4);
}

}  // namespace mbfl::test
