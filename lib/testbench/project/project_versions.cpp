#include "testbench/project/project_versions.hpp"

#include <climits>

#include "base/fields.hpp"
#include "instrument/instrumenter.hpp"
#include "mbfl/error.hpp"
#include "syntax/resolver.hpp"
#include "testbench/project/cold_runs.hpp"
#include "testbench/project/diagnosis.hpp"
#include "testbench/project/project_replayer.hpp"
#include "testbench/project/unchecked.hpp"
#include "vcs/version_files.hpp"

namespace mbfl::suite {
namespace {

/// Of the time limit. Delta debugging needs the time after it.
constexpr double share_for_screening_undos = 0.4;

/// With its steps counted, if it parses.
std::string metered(const std::string& name, const std::string& text) {
  try {
    return node::instrument(SourceFile(name, decode_text(text, name), syntax_of(name)).root(), {.in_place = true});
  } catch (const Error&) {
    return text;
  }
}

}  // namespace

/// The runner is started directly, so a change of the script that starts it would not show.
bool ProjectVersions::changes_scripts(const FileStates& version) const {
  const std::filesystem::path& folder = job_.project.folder;
  if (!version.contains(folder / "package.json")) return false;
  const Value past = manifest_in(folder, VersionFiles(version, ""));
  const Value present = manifest_in(folder, FileSystem());
  const Value* scripts = past.find("scripts");
  return scripts != nullptr && present.find("scripts") != nullptr &&
         std::ranges::any_of(job_.suite.command, [&](const std::string& word) {
           const std::string script = text_at(*scripts, word);
           return !script.empty() && script != text_at(*present.find("scripts"), word);
         });
}

bool ProjectVersions::has_type_error(const Log& log) const {
  return !baseline_.typescript.empty() && load_problem_in(log).find("TS") != std::string::npos;
}

Log ProjectVersions::run_in(Workspace& workspace, const FileStates& version, const Plan& plan,
                            bool is_unchecked) const {
  Rewrites sources;
  for (const Module& module : baseline_.code->modules()) {
    if (baseline_.has_runaway()) sources[module.path] = node::instrument(module.file->root(), {.in_place = true});
  }
  is_unchecked |= baseline_.has_runaway();
  is_unchecked ? workspace.install_instrumented(sources, baseline_.typescript) : workspace.install_plain();
  FileStates files;
  for (const auto& [path, state] : version) {
    const std::string name = path.lexically_relative(job_.project.root);
    std::string& text = (files[name] = state).content;
    if (state.is_file() && sources.contains(name)) text = metered(name, text);
    if (state.is_file() && is_unchecked && is_source_name(name)) text = unchecked(name, std::move(text));
  }
  const Patience patience{baseline_.patience()};
  const Launch command{baseline_.launch.runner, job_.suite.command, job_.project.folder, {}};
  Log log = changes_scripts(version) ? workspace.run_version(files, command, plan, patience) : Log();
  if (log.tests.empty()) log = workspace.run_version(files, baseline_.launch, plan, patience);
  job_.deadline.check();
  return log;
}

std::vector<Kill> ProjectVersions::kills_in(const Log& log, const TestList& tests) const {
  std::map<std::string, TestRun> runs;
  for (TestRun& run : baseline_.runs_in(log)) runs[run.id] = std::move(run);
  std::vector<Kill> kills(baseline_.tests.size(), Kill::untried);
  for (const std::size_t test : tests) {
    const TestRun& today = baseline_.tests[test].run;
    const auto run = runs.find(today.id);
    if (run == runs.end()) continue;
    const bool is_alike =
        run->second.passed == today.passed && (today.passed || run->second.signature == today.signature);
    kills[test] = is_alike ? Kill::none : run->second.passed ? Kill::fixed : Kill::changed;
  }
  return kills;
}

Plan ProjectVersions::plan_in(Scope scope, const TestList& tests) const {
  if (scope == Scope::suite) return baseline_.plan();
  return plan_for(baseline_, scope == Scope::files ? with_their_files(tests, baseline_) : tests);
}

std::vector<std::vector<Kill>> ProjectVersions::run_all(std::span<const FileStates> versions, const TestList& tests,
                                                        Scope scope) {
  const Plan plan = plan_in(scope, tests);
  std::vector<std::vector<Kill>> kills(versions.size());
  job_.for_each(versions.size(), [&](std::size_t i, Workspace& workspace) {
    const bool is_unchecked = checks_types_;
    Log log = run_in(workspace, versions[i], plan, is_unchecked);
    if (!is_unchecked && has_type_error(log)) {
      checks_types_ = true;
      log = run_in(workspace, versions[i], plan, true);
    }
    kills[i] = kills_in(log, tests);
  });
  job_.effort.runs += std::ssize(versions) * std::ssize(tests);
  return kills;
}

/// A test may need what earlier ones leave, to run at all or to fail. So the present version is first run as a control,
/// with ever more tests until these end as they did.
std::vector<std::vector<Kill>> ProjectVersions::run(std::span<const FileStates> versions, const TestList& tests) {
  if (versions.empty()) return {};
  const auto has_control = [&](std::size_t test) { return scopes_.contains(test); };
  if (std::ranges::all_of(tests, has_control))
    return run_all(versions, tests,
                   scopes_[std::ranges::max(tests, {}, [&](std::size_t test) { return scopes_[test]; })]);
  std::vector<FileStates> with_control(versions.begin(), versions.end());
  with_control.emplace_back();
  for (const Scope scope : {Scope::tests, Scope::files, Scope::suite}) {
    std::vector<std::vector<Kill>> kills = run_all(with_control, tests, scope);
    const auto ends_alike = [&](std::size_t test) {
      const TestRun& today = baseline_.tests[test].run;
      const bool may_vary = !today.passed && (scope == Scope::suite || !today.is_stable);
      return kills.back()[test] == Kill::none || (kills.back()[test] == Kill::changed && may_vary);
    };
    if (!std::ranges::all_of(tests, ends_alike)) continue;
    for (const std::size_t test : tests) {
      scopes_[test] = scope;
      baseline_.tests[test].needs_others = scope != Scope::tests;
    }
    kills.pop_back();
    return kills;
  }
  throw Error("the tests do not end alike in every run");
}

Confirmation ProjectVersions::confirm(const FileStates& version, const TestList& tests) {
  const bool needs_suite = std::ranges::any_of(scopes_, [](const auto& known) { return known.second == Scope::suite; });
  const Plan plan = plan_in(needs_suite ? Scope::suite : Scope::files, tests);
  Log log = run_in(job_.first_workspace(), version, plan, false);
  const bool compiles = !has_type_error(log);
  if (!compiles) log = run_in(job_.first_workspace(), version, plan, true);
  job_.effort.runs += std::ssize(log.tests);
  return {kills_in(log, tests), compiles};
}

std::vector<bool> ProjectVersions::screen(const std::vector<Mutant>& mutants, std::size_t test) {
  std::vector<bool> passes(mutants.size());
  std::vector<const Node*> statements;
  std::vector<std::vector<std::size_t>> by_statement;
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(statements, mutants[i].statement) - statements.begin());
    if (place == statements.size()) statements.push_back(mutants[i].statement);
    by_statement.resize(statements.size());
    by_statement[place].push_back(i);
  }
  ProjectReplayer replayer(job_, baseline_);
  if (mutants.empty() || replayer.open_screen(test, statements) == Route::cold) return passes;
  const auto mutants_of = [&](std::size_t task) {
    std::vector<Mutant> own;
    for (const std::size_t i : by_statement[task]) own.push_back(mutants[i]);
    return own;
  };
  const std::vector<Screening> screenings =
      replayer.screen(statements.size(), mutants_of, INT_MAX, share_for_screening_undos);
  for (std::size_t task = 0; task < screenings.size(); ++task) {
    for (std::size_t k = 0; k < by_statement[task].size(); ++k)
      passes[by_statement[task][k]] = screenings[task].kills[k] == Kill::fixed;
  }
  return passes;
}

}  // namespace mbfl::suite
