#include "base/json.hpp"
#include "support.hpp"

namespace mbfl::test {

TEST_CASE("merged shards give the ranking of one thorough search", "[shard]") {
  const Scratch scratch;
  scratch.copy_example("rpn");
  scratch.write("lib.js",
                "exports.limit = function (n) {\n  const most = 3;\n  if (n > most) return 0;\n  return n;\n};\n");
  scratch.write("lib.test.js",
                "for (const n of [1, 2, 3, 4]) require('node:test')(`${n}`, () => "
                "require('assert').equal(require('./lib').limit(n), n < 3 ? n : 0));");
  const auto [command, rest] =
      GENERATE(table<std::string, std::string>({{"localize rpn.js", ""},
                                                {"localize rpn.js --technique muse", ""},
                                                {"suite --exclude 'rpn*'", " -- node --test"}}));
  const std::string call = "mbfl-cli " + command + " --time-limit 600";
  const auto whole = scratch.shell(call + " --thorough --no-values --format json" + rest);
  const auto merged =
      scratch.shell("parallel --will-cite -q " + call + " --jobs 1 --shard {}/3 --output shard-{}.json" + rest +
                    " ::: 1 2 3 && rm *.js && mbfl-cli merge shard-*.json --format json");
  CAPTURE(command, whole.err, merged.err);
  CHECK(to_json(*parse_json(merged.out, "").find("ranking"), 1) ==
        to_json(*parse_json(whole.out, "").find("ranking"), 1));
  CHECK(places_in(merged.out).size() > 3);
}

TEST_CASE("merge refuses shards that do not make up one search", "[shard]") {
  const auto [command, message] = GENERATE(table<const char*, const char*>({
      {"mbfl-cli merge 1", "shard 2/2 is missing"},
      {"mbfl-cli merge 1 2 1", "shard 1/2 again"},
      {"echo '// more' >>f.js; shard 2/2 >2; mbfl-cli merge 1 2", "they differ in their sources"},
      {"shard 2/2 --seed 2 >2; mbfl-cli merge 1 2", "they differ in their tests"},
      {"shard 2/3 >2; mbfl-cli merge 1 2", "they differ in their number of shards"},
      {R"(sed -i 's/"version":1/"version":2/' 1; mbfl-cli merge 1 2)", "of version 2, and this mbfl reads version 1"},
      {R"(sed -i 's/"version":1/"version":"1"/' 1; mbfl-cli merge 1 2)", "damaged, in `version`"},
      {R"(sed -i 's/"end":/"end":99/' 1 2; mbfl-cli merge 1 2)", "damaged, in `edits`"},
      {"mbfl-cli merge f.input.json", "not a shard file"},
      {"shard 3/2", "expected K/N"},
  }));
  const Scratch scratch;
  scratch.write("f.js", "function f(n) {\n  const m = n - 1;\n  return m > 3;\n}\n");
  scratch.write("f.oracle.js", "function f(n) { return n % 4 === 0; }");
  scratch.write("f.input.json", "[4]");
  const auto [status, out, err] = scratch.shell(
      std::string("shard() { mbfl-cli localize f.js --technique muse --shard \"$@\"; }; shard 1/2 >1; shard 2/2 >2\n") +
      command);
  CAPTURE(command, err);
  CHECK(status == 2);
  CHECK(contains(err, message));
}

TEST_CASE("merge reads a retired operator and older marks of history, but no unknown operator", "[shard]") {
  const Scratch scratch;
  scratch.write("f.js", "function f(n) {\n  return n > 4;\n}\n");
  scratch.write("f.oracle.js", "function f(n) { return n >= 4; }");
  scratch.write("f.input.json", "[4]");
  REQUIRE(scratch.shell("mbfl-cli localize f.js --shard 1/1 --output shard.json").status == 0);
  const auto merge_with = [&](const std::string& id) {
    return scratch.shell(R"(sed 's/"operator":"boundary"/"operator":")" + id +
                         R"("/g' shard.json >old.json && mbfl-cli merge old.json --format json)");
  };
  const auto retired = merge_with("add-pair");
  CAPTURE(retired.err);
  REQUIRE(retired.status == 0);
  CHECK(contains(scratch.read("old.json"), "\"add-pair\""));
  CHECK(places_in(retired.out) == places_in(merge_with("boundary").out));
  CHECK(contains(merge_with("no-such-operator").err, "damaged, in `operator`"));
  CHECK(contains(
      scratch.shell(R"(sed 's/"streak":/"recent":true,&/g' shard.json >old.json && mbfl-cli merge old.json)").out,
      "it has changed since the oracle's revision"));
}

TEST_CASE("merge reads an older shard whose source goes on after `n++`", "[shard]") {
  const Scratch scratch;
  // With `+`, both ways of parsing agree that it is one statement.
  scratch.write("a.js", "function f(n) {\n  n++\n  + [1].length\n  return n * 2\n}\n");
  REQUIRE(scratch.shell("mbfl-cli localize a.js '[2]' --expect 5 --shard 1/1 --output new.json").status == 0);
  const auto merged = scratch.shell(R"(sed 's/"postfixEndsStatement":true,//; s/  + \[1/    [1/' new.json >old.json
    grep -c '    \[1' old.json >/dev/null && mbfl-cli merge old.json --format json)");
  CAPTURE(merged.err);
  CHECK(places_in(merged.out) == places_in(scratch.shell("mbfl-cli merge new.json --format json").out));
}

TEST_CASE("the matrix has coverage and kills, and asking for it leaves the ranking as it is", "[shard]") {
  const Scratch scratch;
  scratch.copy_example("csv");
  const std::string plain = scratch.shell("mbfl-cli localize csv.js --format json").out;
  CHECK(places_in(scratch.shell("mbfl-cli localize csv.js --format json --matrix m.csv").out) == places_in(plain));
  const std::string matrix = scratch.read("m.csv");
  CHECK(matrix.starts_with("kind,file,line,mutant,operator,description,\"[["));
  CHECK(contains(matrix, "\r\nverdict,,,,,,failing,"));
  CHECK(contains(matrix, "\r\ncoverage,\"csv.js\",48,,,,1,"));
  CHECK(contains(matrix, ",logical,\"changing `&&` to `||`\",fixed,fixed,"));
}

}  // namespace mbfl::test
