// What the benchmark needs and the public API does not offer. main.js calls it.
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <iostream>
#include <map>
#include <mbfl/mbfl.hpp>
#include <span>

#include "api/localize.hpp"
#include "base/json.hpp"
#include "endurance.hpp"
#include "features.hpp"
#include "mutate/operators.hpp"
#include "neutrality.hpp"
#include "reference_matrix.hpp"
#include "syntax.hpp"
#include "testbench/generated/generated_tests.hpp"
#include "testbench/generated/inputs/solver/explorer.hpp"
#include "testbench/generated/matrix/kill_matrix.hpp"

namespace mbfl {
namespace {

using Arguments = std::span<char*>;

std::map<std::string, Parts> ablations() {
  return {
      {"likely-operators", {.widest_tier = Tier::classic}},
      {"wide-operators", {.widest_tier = Tier::likely}},
      {"checking", {.checking = false}},
      {"naturalness", {.naturalness = false}},
      {"weaker-evidence", {.weaker_evidence = false}},
  };
}

int list_parts() {
  Value names = Value::array();
  for (const auto& [name, parts] : ablations()) names.items.push_back(Value::string(name));
  fmt::print("{}\n", to_json(names));
  return 0;
}

int localize_case(const Case& files, Arguments flags) {
  Options options;
  Parts parts;
  for (; flags.size() >= 2; flags = flags.subspan(2)) {
    const std::string_view flag = flags[0];
    if (flag == "--jobs") options.jobs = std::stoul(flags[1]);
    if (flag == "--seed") options.seed = std::stoull(flags[1]);
    if (flag == "--without") parts = ablations().at(flags[1]);
  }
  const Result result = localize_with(parts, Program::from_file(files.program), Oracle::from_file(files.oracle),
                                      Input::from_file(files.input), options);
  fmt::print("{}", report(result, {.format = "json", .grade = grade(result, files.program, read_fault(files.fault))}));
  return 0;
}

/// The kill matrix that MUSE and Metallaxis score, both ways.
int compare_matrices(const Case& files) {
  const auto program = Program::from_file(files.program);
  const auto oracle = Oracle::from_file(files.oracle);
  const Options options{.jobs = 1, .time_limit = 3600};
  OracleJob job(backend_of(oracle), options);
  GeneratedTests generated(codebase_of(program), parse_json(Input::from_file(files.input).json(), "input"), job);
  generated.gather_tests();
  const Tests tests = generated.suite.all();

  const Deadline fast;
  std::vector<KillRow> rows;
  Effort effort;
  for (const Node* statement : generated.suspects()) {
    const auto mutants = mutants_at(*statement, *generated.ingredients, Tier::classic);
    std::ranges::move(kill_rows(generated.runner.session(0), mutants, tests, effort), std::back_inserter(rows));
  }
  const double fast_seconds = fast.elapsed();

  const Deadline reference;
  const auto differing = std::ranges::count_if(rows, [&](const KillRow& row) {
    return reference_kill_row(generated.code, row.mutant, tests).kills != row.kills;
  });
  fmt::print(R"({{"mutants":{},"tests":{},"identical":{},"fastSeconds":{},"referenceSeconds":{},"runs":{},"pairs":{}}})"
             "\n",
             rows.size(), tests.size(), differing == 0, fast_seconds, reference.elapsed(), effort.runs, effort.pairs);
  return 0;
}

/// The branches that generated inputs reach, and those that the solver then adds in a few seconds.
int compare_coverage(const Case& files) {
  constexpr double solver_seconds = 5;
  const auto program = Program::from_file(files.program);
  const auto oracle = Oracle::from_file(files.oracle);
  const Options options{.time_limit = 600, .solver = false};
  OracleJob job(backend_of(oracle), options);
  GeneratedTests generated = open_tests(program, Input::from_file(files.input), job);
  generated.gather_tests();
  Tests tests = generated.pool.tests();
  std::ranges::stable_sort(tests, {}, &Test::weight);

  Explorer explorer(generated.code, job.deadline);
  std::set<std::uint32_t> branches;
  for (const auto& test : tests) {
    if (std::ranges::count_if(test->features,
                              [&](std::uint32_t feature) { return branches.insert(feature / 8).second; }) > 0)
      explorer.add_seed(test->input);
  }
  const std::size_t before_solving = explorer.branch_count() - explorer.unreached().size();
  for (const Deadline clock(solver_seconds, {}); !clock.passed() && explorer.step();) {
  }
  fmt::print("{{\"total\":{},\"generated\":{},\"solved\":{},\"solverSeconds\":{}}}\n", explorer.branch_count(),
             before_solving, explorer.branch_count() - explorer.unreached().size(), solver_seconds);
  return 0;
}

/// `command` ends in a null pointer, as `argv` does.
int measure(Arguments command) {
  const Deadline clock;
  pid_t child = 0;
  int status = 0;
  rusage usage{};
  if (posix_spawnp(&child, command[0], nullptr, nullptr, command.data(), environ) != 0 ||
      wait4(child, &status, 0, &usage) < 0) {
    throw Error(command[0], "cannot run it");
  }
  fmt::print(stderr, "{{\"seconds\":{},\"peakMegabytes\":{}}}\n", clock.elapsed(),
             static_cast<double>(usage.ru_maxrss) / 1024);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int dispatch(Arguments arguments) {
  const std::string_view command = arguments.empty() ? "" : arguments[0];
  if (command == "parts") return list_parts();
  if (command == "localize" && arguments.size() > 1)
    return localize_case(Case::around(arguments[1]), arguments.subspan(2));
  if (command == "matrix" && arguments.size() > 1) return compare_matrices(Case::around(arguments[1]));
  if (command == "coverage" && arguments.size() > 1) return compare_coverage(Case::around(arguments[1]));
  if (command == "neutral" && arguments.size() > 2) {
    fmt::print("{}\n",
               to_json(outputs_with_mutants_off(arguments[1], parse_json(read_file(arguments[2]), arguments[2]))));
    return 0;
  }
  if (command == "endure" && arguments.size() > 2) {
    fmt::print("{}\n", to_json(footprints(Case::around(arguments[1]), std::stoi(arguments[2]))));
    return 0;
  }
  if (command == "locate" && arguments.size() > 1) {
    std::vector<int> lines;
    for (const char* line : arguments.subspan(2)) lines.push_back(std::stoi(line));
    fmt::print("{}\n", to_json(locations_of(arguments[1], lines)));
    return 0;
  }
  if (command == "instrument") {
    for (std::string path; std::getline(std::cin, path);) fmt::print("{}\n", to_json(instrumented_in_place(path)));
    return 0;
  }
  if (command == "features") {
    for (std::string line; std::getline(std::cin, line);)
      fmt::print("{}\n", to_json(features_of(parse_json(line, "stdin"))));
    return 0;
  }
  if (command == "measure" && arguments.size() > 1) return measure(arguments.subspan(1));
  throw Error(
      "expected parts, localize PROGRAM [--jobs N] [--seed N] [--without PART], matrix PROGRAM, "
      "coverage PROGRAM, neutral PROGRAM INPUTS, endure PROGRAM CALLS, locate FILE LINE…, instrument <PATHS, features "
      "<CASES or measure "
      "COMMAND…");
}

}  // namespace
}  // namespace mbfl

int main(int argc, char** argv) {
  try {
    return mbfl::dispatch(std::span(argv, argc).subspan(1));
  } catch (const std::exception& error) {
    fmt::print(stderr, "mbfl-probe: {}\n", error.what());
    return 2;
  }
}
