#include "rank/features.hpp"
#include "rank/formulas.hpp"
#include "rank/plausibility.hpp"
#include "rank/ranking.hpp"
#include "rank/tally.hpp"
#include "rank/weights.hpp"
#include "rank/words.hpp"
#include "rank/workarounds.hpp"
#include "support.hpp"
#include "testbench/project/test_excerpt.hpp"

namespace mbfl::test {
namespace {

bool near(double value, double published, double precision) { return std::abs(value - published) <= precision / 2; }

std::vector<std::size_t> order_of(const Evidence& evidence, std::string_view technique) {
  std::vector<std::size_t> order;
  for (const Ranked& line : rank(evidence, technique_named(technique))) order.push_back(line.location);
  return order;
}

double score_of(std::string_view technique, TestCounts reached, TestCounts all) {
  Evidence evidence{all, std::vector<LineEvidence>(1)};
  evidence.lines[0].reached = reached;
  return technique_named(technique).score(evidence).front();
}

Evidence four_lines() {
  Evidence evidence{{2, 3}, std::vector<LineEvidence>(4)};
  for (LineEvidence& line : evidence.lines) line.reached = {2, 3};
  return evidence;
}

}  // namespace

TEST_CASE("MUSE gives the values of Moon et al., figure 1", "[rank]") {
  const std::vector<std::vector<Kills>> kills = {{{0, 1}, {2, 0}}, {{0, 3}, {1, 1}}, {{0, 2}, {0, 2}},
                                                 {{0, 2}, {0, 1}}, {{0, 1}, {0, 1}}, {{0, 2}, {0, 3}}};
  const std::vector<double> published = {0.46, 0.09, -0.16, -0.12, -0.08, -0.20};
  Evidence evidence{{2, 3}, std::vector<LineEvidence>(kills.size() + 1)};
  for (std::size_t i = 0; i < kills.size(); ++i) evidence.lines[i].mutants = kills[i];
  const auto scores = muse(evidence);
  for (std::size_t i = 0; i < kills.size(); ++i) CHECK(near(scores[i], published[i], 0.01));
  CHECK(order_of(evidence, "muse").back() == kills.size());
}

TEST_CASE("Tarantula gives the values of the mid() example", "[rank]") {
  for (const auto& [passing, published] : {std::pair{5, 0.5}, {3, 0.625}, {2, 0.714}, {1, 0.833}}) {
    CHECK(near(score_of("tarantula", {1, passing}, {1, 5}), published, 0.001));
  }
}

TEST_CASE("the other spectrum formulas", "[rank]") {
  const TestCounts all{4, 9};
  CHECK(score_of("ochiai", {3, 6}, all) == 0.5);
  CHECK(score_of("dstar", {3, 2}, all) == 3);
  CHECK(score_of("dstar", {4, 0}, all) > score_of("dstar", {4, 1}, all));
  CHECK(score_of("op2", {3, 5}, all) == 2.5);
  CHECK(score_of("jaccard", {3, 2}, all) == 0.5);
  CHECK(score_of("barinel", {1, 3}, all) == 0.25);
  for (const Technique& technique : all_techniques()) {
    if (technique.basis == Basis::coverage) CHECK(score_of(technique.name, {0, 0}, {1, 0}) == 0);
  }
  CHECK(error_of([] { technique_named("ochai"); }).starts_with("no technique is named `ochai`; there are combined,"));
}

TEST_CASE("Metallaxis takes a line's best mutant, by the outputs that it changes", "[rank]") {
  Evidence evidence = four_lines();
  evidence.lines[2].mutants = {{.broken = 3, .changed = 1}, {.broken = 0, .changed = 2}};
  evidence.lines[3].mutants = {{.broken = 1, .changed = 1}};
  CHECK(metallaxis(evidence) == std::vector<double>{-1, -1, 1, 0.5});
  CHECK(order_of(evidence, "metallaxis") == std::vector<std::size_t>{2, 3, 0, 1});
}

TEST_CASE("among generated tests, the natural repair comes first, then the odd one, then the partial one", "[rank]") {
  const Program program = Program::from_source("function f(a) {\n  a += 1;\n  a += 2;\n  a += 3;\n  a += 4;\n}");
  const Codebase& code = codebase_of(program);
  std::vector<TestRecord> tests(5, {"", false, {1, 1, 1, 1}});
  tests[0].fails = tests[1].fails = true;
  Evidence evidence;
  tally_spectrum(code, tests, technique_named("combined"), evidence);
  const auto add = [&](std::size_t line, double cost, int fixed, bool checked) {
    evidence.lines[line].fixes = {{{code.statements()[line], "", cost, {{0, 1, ""}}, ""}, {2, 3}, fixed, 0, checked}};
  };
  add(1, 1, 1, false);
  add(2, 6, 2, true);
  add(3, 2, 2, true);
  CHECK(order_of(evidence, "combined") == std::vector<std::size_t>{3, 2, 1, 0});
}

TEST_CASE("every feature has a weight, and every weight a feature", "[rank]") {
  const Program program = Program::from_source("function f(a) {\n  return a;\n}");
  Evidence evidence;
  tally_spectrum(codebase_of(program), {{"", true, {reached_in_test}}}, technique_named("combined"), evidence);
  evidence.has_given_tests = true;
  std::set<std::string_view> features{"calibration/offset", "calibration/slope"};
  const FeatureTable table(evidence);
  for (const FeatureTable::Feature& feature : table.features) features.insert(feature.name);
  std::set<std::string_view> weighted;
  for (const Weight& weight : fitted_weights()) weighted.insert(weight.name);
  CHECK(features == weighted);
}

TEST_CASE("code and English have the same words", "[rank]") {
  const auto words_in = [](std::string_view text) {
    Words words;
    add_words(text, words);
    return words;
  };
  CHECK(words_in("parseHTTPHeaders(MAX_SIZE)") == Words{"pars", "http", "header", "max", "siz"});
  CHECK(words_in("it should return a parsed header") == words_in("parse_headers"));
}

TEST_CASE("an edit that goes round a failure is a workaround", "[rank]") {
  const Program program = Program::from_source(
      "function f(a, b) {\n  if (a.id !== b.id) return 403;\n  return a.name;\n}\nmodule.exports = f;");
  const Codebase& code = codebase_of(program);
  Evidence evidence;
  tally_spectrum(code, {{.name = "", .fails = true, .hits = {2, 2, 2, 1}, .thrown_at = 2, .failure = {.stack = {2}}}},
                 technique_named("combined"), evidence);
  const auto of = [&](std::size_t statement, std::string_view id, std::string_view from, std::string to) {
    const Node& node = *code.statements().at(statement);
    const auto begin = static_cast<std::uint32_t>(node.begin + node.text.rfind(from));
    return workaround_in({&node, id, 1, {{begin, static_cast<std::uint32_t>(begin + from.size()), std::move(to)}}, ""},
                         evidence);
  };
  CHECK(of(0, "comparison", "!==", "<") == Workaround::none);
  CHECK(of(0, "variable", "b", "a") == Workaround::disables_check);
  CHECK(of(1, deletion_id, "return 403;", ";") == Workaround::disables_check);
  CHECK(of(2, "optional-link", ".", "?.") == Workaround::hides_crash);
  CHECK(of(3, "variable", "f", "g") == Workaround::swaps_export);
}

TEST_CASE("an edit that rewrites a message or tests a constant is no plausible fix", "[rank]") {
  const Program program = Program::from_source(
      "const limit = 3;\nfunction f(a, b) {\n  if (a) throw new Error('bad size');\n}\nmodule.exports = f;");
  const Codebase& code = codebase_of(program);
  Evidence evidence;
  tally_spectrum(code, {{"", true, {1, 2, 2, 1}}}, technique_named("combined"), evidence);
  evidence.has_given_tests = true;
  const auto accepts = [&](std::size_t statement, std::string_view id, std::string_view from, std::string to) {
    const Node& node = *code.statements().at(statement);
    const auto begin = static_cast<std::uint32_t>(node.begin + node.text.find(from));
    const Mutant edit{&node, id, 3, {{begin, static_cast<std::uint32_t>(begin + from.size()), std::move(to)}}, ""};
    return is_plausible({edit, {1, 0}, 1, 0, true}, 0.9, evidence);
  };
  CHECK(accepts(1, "variable", "a", "b"));
  CHECK_FALSE(accepts(1, "variable", "a", "limit"));
  CHECK(accepts(2, "correct-text", "'bad size'", "'wrong size'"));
  CHECK_FALSE(accepts(2, "correct-text", "'bad size'", "'timeout'"));
}

TEST_CASE("a test's excerpt leads up to its failure, and stays within the test", "[rank]") {
  const std::string_view file = "it('one', () => {\n  a();\n});\nit('two', () => {\n  b();\n});\nit('x', c);\n";
  CHECK(suite::excerpt_of_test(file, "both > two", 5) == "it('two', () => {\n  b();\n});\n");
  CHECK(suite::excerpt_of_test(file, "both > one", 0) == "it('one', () => {\n  a();\n});\n");
  CHECK(suite::excerpt_of_test(file, "three", 99).empty());
  CHECK(suite::excerpt_of_test("", "one", 1).empty());
}

}  // namespace mbfl::test
