#include "rank/formulas.hpp"
#include "rank/ranking.hpp"
#include "support.hpp"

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

TEST_CASE("combined puts the natural repair first, then the odd one, then the partial one", "[rank]") {
  Evidence evidence = four_lines();
  const auto fix = [](double cost, int fixed, bool checked) {
    return CandidateFix{{nullptr, "", cost, {}, ""}, {2, 3}, fixed, 0, checked};
  };
  evidence.lines[1].fixes = {fix(1, 1, false)};
  evidence.lines[2].fixes = {fix(8, 2, true)};
  evidence.lines[3].fixes = {fix(2, 2, true)};
  CHECK(order_of(evidence, "combined") == std::vector<std::size_t>{3, 2, 1, 0});
}

}  // namespace mbfl::test
