#include "suite/survey.hpp"

#include <fmt/format.h>

#include <cmath>
#include <regex>
#include <set>

#include "engine/node/instrumenter.hpp"
#include "mbfl/error.hpp"
#include "mutate/operators.hpp"
#include "suite/diagnosis.hpp"
#include "suite/sources.hpp"
#include "syntax/selection.hpp"
#include "value/hash.hpp"

namespace mbfl::suite {
namespace {

/// About a second's worth. A test that takes more is taken to loop without end.
constexpr Steps first_limit = 100'000'000;

/// The first run, with every file that might be a source instrumented.
struct FirstRun {
  Sources sources;
  Launch launch;
  Log log;

  [[nodiscard]] bool has_coverage() const {
    const auto has_counts = [](const Counts& counts) { return !counts.empty(); };
    return !log.tests.empty() && (std::ranges::any_of(log.outside, has_counts) ||
                                  std::ranges::any_of(log.tests, has_counts, &TestRun::counts));
  }
};

std::vector<std::string> names_of(const Codebase& code) {
  std::vector<std::string> names;
  for (const Module& module : code.modules()) names.push_back(module.path);
  return names;
}

/// Whether the command has made other files out of the instrumented ones, so that each run must build anew.
bool has_built_from(const Rewrites& installed, const Rig& rig) {
  return std::ranges::any_of(javascript_in(rig.root()), [&](const std::string& name) {
    const std::string text = read_file(rig.root() / name, SIZE_MAX);
    const auto own = installed.find(name);
    return own != installed.end() ? own->second != text : text.find("__mbfl_meter") != std::string::npos;
  });
}

FirstRun run_instrumented(Laboratory& laboratory, const Launch& launch) {
  Rig& rig = laboratory.first_rig();
  std::vector<std::string> names = javascript_in(rig.root());
  std::erase_if(names, [&](const std::string& name) {
    return (looks_like_test_code(name) && std::ranges::count(laboratory.suite.selection.include, name) == 0) ||
           !is_selected(laboratory.project / name, laboratory.project, laboratory.suite.selection);
  });
  FirstRun first{read_sources(names, rig.root(), laboratory.project, laboratory.deadline), launch, {}};
  const Codebase* code = first.sources.code.get();
  const Rewrites rewrites = code != nullptr ? with_coverage(*code, false) : Rewrites();
  rig.install(rewrites);
  first.log = rig.run(
      launch, {.sources = names, .counters = code != nullptr ? code->statements().size() : 0, .limit = first_limit},
      HUGE_VAL);
  require_finished(first.log, laboratory);
  if (first.log.launch && !has_built_from(rewrites, rig)) first.launch = *first.log.launch;
  if (first.log.launch) first.launch.runner = first.log.launch->runner;
  return first;
}

FirstRun run_first(Laboratory& laboratory) {
  const Launch command{std::string(no_runner), laboratory.suite.command, laboratory.project, {}};
  FirstRun first = run_instrumented(laboratory, command);
  if (first.has_coverage() || (!first.log.launch && !first.log.processes.counts.empty() && first.log.status == 0))
    return first;
  // A linter may have refused the instrumented files, or a build may have replaced them.
  laboratory.first_rig().install({});
  const Log plain = laboratory.first_rig().run(command, {}, HUGE_VAL);
  require_finished(plain, laboratory);
  if (!plain.launch) {
    if (first.log.processes.counts.empty() || plain.status == 0) refuse_command(plain, laboratory.suite);
    return first;
  }
  require_tests(plain);
  first = run_instrumented(laboratory, *plain.launch);
  if (first.log.tests.empty())
    refuse_instrumented(first.log.load_errors.empty() ? "the runner finds no test" : first.log.load_errors.front());
  return first;
}

/// After the first run, since that may build the files.
void require_included_files(Laboratory& laboratory) {
  const std::vector<std::string> names = javascript_in(laboratory.first_rig().root());
  for (const std::string& glob : laboratory.suite.selection.include) {
    const auto matches = [&](const std::string& name) {
      return is_selected(laboratory.project / name, laboratory.project, {.include = {glob}});
    };
    if (std::ranges::none_of(names, matches))
      throw Error(fmt::format("--include {} matches no .js, .cjs or .mjs file outside node_modules", glob));
  }
}

/// Keeps the files that ran, and gives for each old statement its new index, or -1.
std::vector<int> keep_loaded(const FirstRun& first, const std::vector<TestRun>& runs, Survey& survey) {
  std::set<std::uint32_t> hit;
  std::set<std::string> test_files(first.log.test_files.begin(), first.log.test_files.end());
  const auto note = [&](const Counts& counts) {
    for (const auto& [statement, count] : counts) hit.insert(statement);
  };
  std::ranges::for_each(first.log.outside, note);
  for (const TestRun& run : runs) {
    note(run.counts);
    test_files.insert(run.about.file);
  }
  if (!first.sources.code) return {};
  std::vector<Module> loaded;
  std::vector<int> indices;
  int next = 0;
  for (const Module& module : first.sources.code->modules()) {
    const bool is_kept = !test_files.contains(module.path) &&
                         std::ranges::any_of(module.file->statements(),
                                             [&](const Node* node) { return hit.contains(node->statement_index); });
    if (is_kept) loaded.push_back(module);
    for (std::size_t i = 0; i < module.file->statements().size(); ++i) indices.push_back(is_kept ? next++ : -1);
  }
  survey.code = codebase_from(std::move(loaded));
  return indices;
}

/// The loop whose body has run most often for each time that it was entered.
const Node* endless_loop(const std::vector<std::uint32_t>& counts, const Codebase& code) {
  const auto passes = [&](const Node* loop) {
    std::uint32_t most = 0;
    if (loop->is_loop())
      walk((*loop)[Role::body], [&](const Node& node) {
        most = std::max(most, node.statement_index < 0 ? 0 : counts[node.statement_index]);
      });
    return most / std::max(1U, counts[loop->statement_index]);
  };
  // Of nested loops that tie, the inner one never ended.
  const Node* loop = *std::ranges::max_element(code.statements().rbegin(), code.statements().rend(), {}, passes);
  return passes(loop) > 0 ? loop : nullptr;
}

SuiteTest test_of(const TestRun& run, const Counts& outside, const std::vector<int>& indices, const Codebase& code) {
  const std::size_t count = code.statements().size();
  SuiteTest test{run, {run.about.name, !run.passed, std::vector<std::uint8_t>(count)}, std::vector<bool>(count)};
  const auto index_of = [&](std::uint32_t old) { return old < indices.size() ? indices[old] : -1; };
  for (const auto& [old, times] : outside) {
    // Defining a function runs none of it.
    if (const int index = index_of(old); index >= 0 && (times > 1 || !only_defines(*code.statements()[index]))) {
      test.outside[index] = true;
      test.record.hits[index] = reached_before_test;
    }
  }
  std::vector<std::uint32_t> counts(count);
  for (const auto& [old, times] : run.counts) {
    if (index_of(old) < 0) continue;
    counts[index_of(old)] = times;
    test.record.hits[index_of(old)] = reached_in_test;
  }
  test.run.counts.clear();
  const auto module = std::ranges::find(code.modules(), std::filesystem::path(run.thrown_in), &Module::path);
  const Node* thrower = module != code.modules().end() ? module->file->statement_at(run.thrown_on_line) : nullptr;
  if (run.ran_away) thrower = endless_loop(counts, code);
  if (thrower != nullptr) test.record.thrown_at = thrower->statement_index;
  return test;
}

/// Leaves out the failing tests that the pattern does not pick.
void pick_failures(const std::string& pattern, std::vector<TestRun>& runs) {
  std::optional<std::regex> expression;
  try {
    expression.emplace(pattern);
  } catch (const std::regex_error&) {
    // It is plain text.
  }
  const std::string example = std::ranges::find(runs, false, &TestRun::passed)->about.name;
  std::erase_if(runs, [&](const TestRun& run) {
    const std::string name = run.about.name.substr(0, 1000);
    return !run.passed && run.id.find(pattern) == std::string::npos &&
           !(expression && std::regex_search(name, *expression));
  });
  if (std::ranges::all_of(runs, &TestRun::passed))
    throw Error(fmt::format("no failing test matches `{}`; one that fails is `{}`", pattern, example));
}

Steps limit_for(const Log& log, const std::vector<TestRun>& runs) {
  Steps most = 0;
  for (const TestRun& run : runs) most = std::max(most, run.ran_away ? 0 : run.steps);
  for (const Counts& counts : log.outside) {
    Steps statements = 0;
    for (const auto& [statement, count] : counts) statements += count;
    most = std::max(most, statements);
  }
  return 10'000'000 + 10 * most;
}

void add_notes(const FirstRun& first, const Survey& survey, std::vector<std::string>& notes) {
  if (!survey.has_runner())
    notes.emplace_back(
        "no known test runner was started, so the whole command counts as one test: there is no coverage by test, no "
        "grouping, and each mutant takes a whole run");
  if (first.log.has_later_launch)
    notes.emplace_back("the command starts several runners; only the first with a failing test is used");
  for (const std::string& error : first.log.load_errors)
    notes.push_back("a test file does not load and is left out: " + first_line_of(error));
  for (const std::string& test : first.log.dead_tests)
    notes.push_back("the process died in " + test + ", so the rest of that file is left out");
  if (!first.log.unfinished_test.empty())
    notes.push_back("the runner stopped in " + first.log.unfinished_test +
                    ", so that test and later ones are left out");
  if (const auto& unusable = first.sources.unusable; !unusable.empty())
    notes.push_back(
        fmt::format("{} of the project's files cannot be ranked, such as {}", unusable.size(), unusable.front()));
}

}  // namespace

Plan Survey::plan() const { return {.sources = names_of(*code), .limit = limit, .watch = watch}; }

std::vector<TestRun> Survey::runs_in(const Log& log) const {
  if (has_runner()) return log.tests;
  TestRun run = log.processes;
  run.id = run.about.name = fmt::format("{}", fmt::join(launch.arguments, " "));
  run.passed = log.status == 0;
  run.output = run.about.message = log.status ? fmt::format("exit status {}", *log.status) : "timeout";
  return {run};
}

Rewrites with_coverage(const Codebase& code, bool observation) {
  Rewrites rewrites;
  for (const Module& module : code.modules())
    rewrites[module.path] =
        node::instrument(module.file->root(), {.coverage = true, .observation = observation, .in_place = true});
  return rewrites;
}

Survey survey_tests(Laboratory& laboratory) {
  const FirstRun first = run_first(laboratory);
  require_included_files(laboratory);
  Survey survey;
  survey.launch = first.launch;
  survey.seconds = first.log.seconds;
  std::vector<TestRun> runs = survey.runs_in(first.log);
  if (laboratory.needs_failure) require_failure(runs, first.log);
  survey.limit = limit_for(first.log, runs);
  if (laboratory.needs_failure && !laboratory.suite.test_pattern.empty())
    pick_failures(laboratory.suite.test_pattern, runs);
  std::ranges::stable_sort(runs, {}, [](const TestRun& run) { return std::tie(run.passed, run.about.file); });

  const std::vector<int> indices = keep_loaded(first, runs, survey);
  if (survey.code) {
    for (const TestRun& run : runs)
      survey.tests.push_back(test_of(run, first.log.outside[run.scope], indices, *survey.code));
  }
  const auto reaches_source = [&](const SuiteTest& test) {
    return test.record.fails == laboratory.needs_failure && std::ranges::max(test.record.hits) > 0;
  };
  if (std::ranges::none_of(survey.tests, reaches_source)) refuse_uncovered(runs.front(), first.sources.unusable);
  add_notes(first, survey, laboratory.notes);
  std::set<std::string> files;
  for (const TestRun& run : runs) files.insert(run.about.file);
  for (const std::string& file : files) {
    const auto path = laboratory.project / file;
    if (std::error_code ignored; is_regular_file(path, ignored))
      survey.fingerprint = mix(survey.fingerprint, hash_text(read_file(path, SIZE_MAX)));
  }
  return survey;
}

}  // namespace mbfl::suite
