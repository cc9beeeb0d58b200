#include "suite/laboratory.hpp"

#include "mbfl/error.hpp"

namespace mbfl::suite {
namespace {

std::filesystem::path folder_of(const TestSuite& suite) {
  if (suite.command.empty()) throw Error("name the command that runs the tests, as in: suite -- npm test");
  std::error_code error;
  const std::string& program = suite.command.front();
  const bool is_for_a_shell =
      program.find_first_of("= ") != std::string::npos && !exists(suite.folder / program, error);
  if (is_for_a_shell)
    throw Error(program, "no shell reads the test command; give it as separate words, with `env` before any variables");
  std::filesystem::path project = std::filesystem::canonical(suite.folder, error);
  if (error || !std::filesystem::is_directory(project, error)) throw Error(suite.folder.string(), "no such folder");
  return project;
}

}  // namespace

Laboratory::Laboratory(const TestSuite& given_suite, const Options& given_options, Focus focus)
    : Job(given_options),
      suite(given_suite),
      project(Project::around(folder_of(suite))),
      needs_failure(focus == Focus::failing_tests) {}

Rig& Laboratory::first_rig() {
  if (!rigs_.empty()) return *rigs_.front();
  try {
    rigs_.push_back(std::make_unique<Rig>(workspace, 0, project, project.root, deadline));
  } catch (const Error& error) {
    if (project.root == project.folder) throw;
    notes.push_back(std::string("the other packages of the workspace are not ranked: ") + error.what());
    std::error_code ignored;
    std::filesystem::remove_all(workspace.folder() / "0", ignored);
    project.root = project.folder;
    return first_rig();
  }
  return *rigs_.front();
}

void Laboratory::for_each(std::size_t count, const std::function<void(std::size_t, Rig&)>& task) {
  const std::size_t lanes = std::min(count, jobs());
  // Copies of the first copy have whatever the first run has built.
  if (rigs_.size() < lanes) first_rig().install_plain();
  while (rigs_.size() < lanes)
    rigs_.push_back(std::make_unique<Rig>(workspace, rigs_.size(), project, first_rig().root(), deadline));
  std::atomic<std::size_t> next = 0;
  workers.for_each(lanes, [&](std::size_t lane, std::size_t /*worker*/) {
    for (std::size_t index = next++; index < count; index = next++) {
      deadline.check();
      task(index, *rigs_[lane]);
    }
  });
  deadline.check();
}

}  // namespace mbfl::suite
