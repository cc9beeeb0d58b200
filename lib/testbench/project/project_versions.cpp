#include "testbench/project/project_versions.hpp"

#include "base/fields.hpp"
#include "instrument/instrumenter.hpp"
#include "mbfl/error.hpp"
#include "syntax/resolver.hpp"
#include "testbench/project/cold_runs.hpp"
#include "testbench/project/diagnosis.hpp"
#include "testbench/project/unchecked.hpp"
#include "vcs/version_files.hpp"

namespace mbfl::suite {
namespace {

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

Log ProjectVersions::run_in(Workspace& workspace, const FileStates& version, const Plan& plan, bool is_unchecked) const {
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
    const bool is_alike = run->second.passed == today.passed && (today.passed || run->second.signature == today.signature);
    kills[test] = is_alike ? Kill::none : run->second.passed ? Kill::fixed : Kill::changed;
  }
  return kills;
}

std::vector<std::vector<Kill>> ProjectVersions::run(std::span<const FileStates> versions, const TestList& tests) {
  const Plan plan = plan_for(baseline_, tests);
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

std::optional<std::vector<Kill>> ProjectVersions::confirm(const FileStates& version, const TestList& tests) {
  const Log log = run_in(job_.first_workspace(), version, plan_for(baseline_, with_their_files(tests, baseline_)), false);
  job_.effort.runs += std::ssize(log.tests);
  return has_type_error(log) ? std::nullopt : std::optional(kills_in(log, tests));
}

}  // namespace mbfl::suite
