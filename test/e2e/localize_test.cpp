#include <sys/wait.h>

#include <future>
#include <set>

#include "support.hpp"

namespace mbfl::test {
namespace {

std::vector<std::pair<int, double>> scores_of(const Result& result) {
  std::vector<std::pair<int, double>> scores;
  for (const Suspect& suspect : result.ranking) scores.emplace_back(suspect.line, suspect.score);
  return scores;
}

Result localize_source(const std::string& faulty, const std::string& correct, const std::string& input) {
  return localize(Program::from_source(faulty), Oracle::from_program(Program::from_source(correct)),
                  Input::parse(input), {.time_limit = 600});
}

}  // namespace

TEST_CASE("every technique ranks every location once", "[localize]") {
  const std::size_t locations = list_mutants(Program::from_file(example("words.js"))).size();
  for (const std::string& technique : technique_names()) {
    const Result result = localize_example("words", {.technique = technique, .time_limit = 600});
    std::set<int> lines;
    for (const Suspect& suspect : result.ranking) lines.insert(suspect.line);
    CHECK(lines.size() == locations);
    CHECK(result.ranking.size() == locations);
    CHECK(std::ranges::is_sorted(result.ranking, std::greater(), &Suspect::score));
    CHECK(result.technique == technique);
  }
}

TEST_CASE("one seed gives one ranking, on any number of threads and beside other calls", "[localize]") {
  const auto run = [](unsigned jobs) {
    return scores_of(localize_example("ledger", {.jobs = jobs, .time_limit = 600}));
  };
  auto two = std::async(std::launch::async, run, 2);
  auto five = std::async(std::launch::async, run, 5);
  const auto one = run(1);
  CHECK(two.get() == one);
  CHECK(five.get() == one);
}

TEST_CASE("calls leave no file open and no child process", "[localize]") {
  const auto open_files = [] {
    return std::distance(std::filesystem::directory_iterator("/dev/fd"), std::filesystem::directory_iterator());
  };
  const auto program = Program::from_source("function f(n) { return n > 3; }");
  const auto call = [&](const Oracle& oracle, EngineKind engine) {
    return localize(program, oracle, Input::parse("[3]"), {.jobs = 2, .time_limit = 600, .engine = engine}).confidence;
  };
  const auto before = open_files();
  auto on_node =
      std::async(std::launch::async, call,
                 Oracle::from_program(Program::from_source("function f(n) { return n >= 3; }")), EngineKind::node);
  CHECK(call(Oracle::from_command("while read a; do [ $a = '[3]' ] && echo true || echo undefined; done"),
             EngineKind::duktape) == Confidence::partial);
  CHECK(on_node.get() == Confidence::repair);
  CHECK(open_files() == before);
  CHECK(waitpid(-1, nullptr, WNOHANG) == -1);
}

TEST_CASE("any callable can be the oracle", "[localize]") {
  const auto program = Program::from_source("function f(text) {\n  const n = text.length;\n  return n > 3;\n}");
  int calls = 0;
  const auto oracle = [&](const Input& input) {
    ++calls;
    const std::string& json = input.json();
    const bool is_word =
        json.size() >= 4 && json.starts_with("[\"") && json.find_first_not_of("abcz", 2) == json.size() - 2;
    return !is_word ? "timeout" : json.size() - 4 >= 3 ? "true" : "false";
  };
  const Result result = localize(program, oracle, Input::parse(R"(["abc"])"));
  REQUIRE(result.confidence == Confidence::repair);
  CHECK(result.ranking[0].fix->after == "  return n >= 3;");
  CHECK(calls > 10);
  CHECK_THROWS_AS(localize(program, [](const Input&) -> std::string { throw std::domain_error(""); }, {}),
                  std::domain_error);
}

TEST_CASE("a crash and a hang are localized", "[localize]") {
  const auto source = [](const std::string& bound, const std::string& step) {
    return "function f(rows) {\n let sum = 0;\n let i = 0;\n while (i " + bound +
           " rows.length) {\n  sum += rows[i].length;\n  i += " + step + ";\n }\n return sum;\n}";
  };
  CHECK(localize_source(source("<=", "1"), source("<", "1"), R"([["a", "bc"]])").ranking[0].line == 4);
  const Result hang = localize_source(source("<", "0"), source("<", "1"), R"([["a", "bc"]])");
  CHECK(hang.reported.program == "timeout");
  CHECK(hang.ranking[0].line == 6);
}

TEST_CASE("two faults get one fix of two edits", "[localize]") {
  const auto source = [](const std::string& low, const std::string& high) {
    return "function f(list) {\n const out = [];\n for (const n of list) out.push(small(n), large(n));\n return "
           "out;\n}\n"
           "function small(n) { return n " +
           low + " 2; }\nfunction large(n) { return n " + high + " 6; }";
  };
  const Result result = localize_source(source("<", ">"), source("<=", ">="), "[[1, 2, 4, 6, 7]]");
  REQUIRE(result.confidence == Confidence::repair);
  CHECK(std::set{result.ranking[0].line, result.ranking[1].line} == std::set{6, 7});
  CHECK(result.ranking[0].fix->after == "function small(n) { return n <= 2; }\nfunction large(n) { return n >= 6; }");
}

TEST_CASE("with no repair in reach, the result says so and still points at the line", "[localize]") {
  const auto source = [](const std::string& value) {
    return "function f(a, b) {\n const sum = a + b;\n if (a > 5) {\n  return " + value + ";\n }\n return sum;\n}";
  };
  const Result result = localize_source(source("sum"), source("String(sum * 7919).split('').reverse()"), "[8, 3]");
  CHECK(result.confidence != Confidence::repair);
  CHECK(result.ranking[0].line == 4);
  CHECK_FALSE(result.ranking[0].fix);
}

TEST_CASE("a cancelled search returns the ranking so far", "[localize]") {
  const std::string_view phase =
      GENERATE("reducing the input", "generating tests", "screening mutants", "checking repairs");
  std::stop_source stop;
  double fraction = 0;
  const auto on_progress = [&](const Progress& progress) {
    CHECK(progress.fraction >= std::exchange(fraction, progress.fraction));
    if (progress.phase == phase) stop.request_stop();
  };
  const Result result = localize_example("csv", {.stop = stop.get_token(), .on_progress = on_progress});
  CHECK(result.completion == Completion::cancelled);
  CHECK(result.ranking.size() > 50);
  CHECK(result.confidence != Confidence::repair);
  CHECK_THROWS_AS(localize_example("csv", {.stop = stop.get_token()}), Cancelled);
}

TEST_CASE("a search that the time limit cuts says so", "[localize]") {
  const auto dawdle = [](const Progress& progress) {
    if (progress.phase == "screening mutants") std::this_thread::sleep_for(std::chrono::seconds(3));
  };
  CHECK(localize_example("words", {.time_limit = 3, .on_progress = dawdle}).completion == Completion::time_limit);
}

TEST_CASE("a thorough search also gives the repairs that cannot rival the best", "[localize]") {
  const auto program = Program::from_source("function f(a, b) {\n  const sum = a - b;\n  return sum;\n}");
  const auto oracle = Oracle::from_program(Program::from_source("function f(a, b) { return a + b; }"));
  const bool thorough = GENERATE(false, true);
  const std::string text = report(localize(program, oracle, Input::parse("[3, 4]"), {.thorough = thorough}));
  CHECK(contains(text, "+ return a + b;") == thorough);
}

}  // namespace mbfl::test
