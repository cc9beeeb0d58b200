#include <set>

#include "base/fields.hpp"
#include "base/json.hpp"
#include "support.hpp"
#include "testbench/generated/inputs/grammar/fuzzer.hpp"
#include "testbench/generated/inputs/grammar/language.hpp"

namespace mbfl::test {
namespace {

/// Left and right recursion, ambiguity, a cycle, an empty alternative and a rule that explodes.
constexpr const char* awkward =
    R"~({"<start>": ["<sum>", "<tree>"], "<sum>": ["<sum>+<sum>", "<sum>", "(<sum>)", "<digits>"],
  "<digits>": ["", "<digit><digits>"], "<digit>": ["0", "é", "< >"], "<tree>": ["<tree><tree><tree><tree>", "[<tree><tree>]", "."]})~";

}  // namespace

TEST_CASE("generation uses every alternative, ends, and gives texts that parse back", "[grammar]") {
  const Grammar grammar = Grammar::parse(awkward);
  const Rules& rules = language_of(grammar).rules();
  Fuzzer fuzzer(rules, GENERATE(1, 2, 3));
  Random random(1);
  std::set<int> used;
  for (std::size_t i = 0; i < 60; ++i) {
    const Derivation made = fuzzer.next();
    used.insert(made.begin(), made.end());
    if (i + 1 == rules.alternatives().size()) CHECK(used.size() == rules.alternatives().size());
    const std::string text = rules.text_of(vary_derivation(rules, made, fuzzer.next(), random));
    const Parse parse = parse_text(rules, text, false);
    REQUIRE_FALSE(parse.derivation.empty());
    REQUIRE(rules.text_of(parse.derivation) == text);
  }
}

TEST_CASE("enumeration goes smallest first", "[grammar]") {
  const Grammar grammar = Grammar::parse(R"({"<start>": ["<bit><start>", "<bit>"], "<bit>": ["0", "1"]})");
  std::string texts;
  enumerate(language_of(grammar).rules(), 7,
            [&](const Derivation& made) { texts += language_of(grammar).rules().text_of(made) + " "; });
  CHECK(texts == "0 1 00 01 10 11 000 ");
}

TEST_CASE("a bad grammar gets a message that names the rule", "[grammar]") {
  const auto [json, message] = GENERATE(table<const char*, const char*>({
      {R"({"<a>": ["x"]})", "grammar:1: there is no rule <start>"},
      {"{\"<start>\": [\"<a>\"],\n\"<a>\": [\"<b>\"]}", "grammar:2: rule <a> uses <b>, which is undefined"},
      {"{\"<start>\": [\"x\"],\n\"<a>\": [\"y\"]}", "grammar:2: rule <a> is unreachable from <start>"},
      {"{\"<start>\": [\"x\", \"<a>\"],\n\"<a>\": [\"(<a>)\"]}", "grammar:2: rule <a> is endless"},
      {R"({"<start>": "x"})", "rule <start> must be a list of one or more strings"},
      {R"({"<start>": [1]})", "rule <start> must be a list of one or more strings"},
      {R"({"<start>": ["<a>", "<b>"], "<a>": ["x<a>"], "<b>": ["y<a>"]})", "rule <a> is endless"},
      {R"({"<start>": ["a"], "<start>": ["b"]})", "rule <start> is defined twice"},
      {"[]", "expected an object of rules"},
  }));
  CHECK(contains(error_of([&text = json] { Grammar::parse(text); }), message));
}

TEST_CASE("with a grammar, every test is valid, and an input outside it is refused", "[grammar]") {
  const Case files = Case::around(example("subjects/expression.js"));
  const Options options{.details = true, .grammar = Grammar::from_file(files.grammar)};
  const Program program = Program::from_file(files.program);
  const Oracle oracle = Oracle::from_file(files.oracle);
  const Result result = localize(program, oracle, read_inputs(files).failing.at(0), options);
  CHECK(result.reduced.input.json().size() <= result.reported.input.json().size());
  CHECK(result.details.value().tests.size() > 40);
  for (const Details::Test& test : result.details->tests)
    CHECK(language_of(*options.grammar).derivation_of(parse_json(test.name, "")));

  const Options calculator{.grammar = Grammar::from_file(example("subjects/calculator.grammar.json"))};
  CHECK(contains(error_of([&] { localize(program, oracle, Input::parse(R"~(["cos[1]"])~"), calculator); }),
                 R"(at position 4, expected "(" but found "[1]")"));
}

TEST_CASE("fuzz gives each input its verdict, also for a grammar of all arguments", "[grammar]") {
  const Program program = Program::from_source("function f(a, b) { return a + b; }");
  const Oracle oracle = [](const Input& input) {
    return input.json() == "[1,0]" ? "1" : input.json() == "[1,1]" ? "3" : "timeout";
  };
  const Grammar grammar =
      Grammar::parse(R"({"<start>": ["[1, <b>]"], "<b>": ["0", "1", "2"]})", Grammar::Use::all_arguments);
  const Samples samples = fuzz(program, oracle, grammar, 5);
  REQUIRE(samples.inputs.size() == 5);
  for (const Sample& sample : samples.inputs)
    CHECK(sample.verdict == (sample.output == "1"   ? Verdict::passing
                             : sample.output == "2" ? Verdict::failing
                                                    : Verdict::undefined));
  CHECK(language_of(grammar).derivation_of(parse_json("[1,2]", "")));
  const Grammar decimals = Grammar::parse(R"({"<start>": ["[4.0]"]})", Grammar::Use::all_arguments);
  CHECK(language_of(decimals).require(Input::parse("[4.0]\n")).size() == 1);
  CHECK_FALSE(fuzz(program, std::nullopt, grammar).inputs.at(0).verdict);
}

TEST_CASE("with no input at all, each subject's fault ranks first", "[grammar]") {
  const Scratch scratch;
  const auto [status, out, err] =
      scratch.shell("cp '" + example("subjects") + "'/* . && rm *.inputs.json && mbfl-cli score .");
  CHECK(out.ends_with("total: 6.00 / 6\n"));
}

TEST_CASE("subjects give their versions and inputs, whose verdicts are right", "[grammar]") {
  const std::vector<Subject> subjects = find_subjects(example("subjects"));
  REQUIRE(subjects.size() == 4);
  CHECK(subjects[3].versions.size() == 2);
  for (const auto& [name, versions, inputs] : subjects) {
    for (const Case& version : versions) {
      const auto agrees = [&](const Input& input) {
        return compare(Program::from_file(version.program), Oracle::from_file(version.oracle), input).agree();
      };
      CAPTURE(version.name);
      CHECK(std::ranges::all_of(inputs.passing, agrees));
      CHECK_FALSE(std::ranges::all_of(inputs.failing, agrees));
    }
  }
  const Value json = parse_json(report(subjects, {.format = "json"}), "");
  const Value& calculator = list_at(json, "subjects")[0];
  CHECK(contains(to_json(*calculator.find("failing")), "sqrt(-900)"));
  CHECK(calculator.find("grammar")->find("<start>") != nullptr);
}

}  // namespace mbfl::test
