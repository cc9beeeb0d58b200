#include "suite/rig.hpp"

#include <fstream>
#include <utility>

#include "mbfl/error.hpp"
#include "suite/inventory.hpp"
#include "suite/project_copy.hpp"
#include "suite/unchecked.hpp"
#include "suite/unknown_runner.hpp"
#include "value/text_file.hpp"
#include "value/unicode.hpp"

namespace mbfl::suite {
namespace {

namespace fs = std::filesystem;

/// Runs its arguments, and ends the whole process group if we end first.
constexpr const char* supervisor = R"(trap 'kill -9 0' HUP; "$@" </dev/null >&2 & wait $!)";

/// With each mention of the folder `from` made one of `to`, but for those of `spared`, a folder that may lie within it.
std::string moved(std::string text, const std::string& from, const std::string& to, const std::string& spared = {}) {
  const auto continues_name = [&](std::size_t at) {
    return at < text.size() && (is_word_byte(text[at]) || text[at] == '.' || text[at] == '-');
  };
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + 1)) {
    const bool is_spared = !spared.empty() && text.compare(at, spared.size(), spared) == 0;
    if (is_spared || continues_name(at - 1) || continues_name(at + from.size())) continue;
    text.replace(at, from.size(), to);
    at += to.size() - 1;
  }
  return text;
}

Launch moved(Launch launch, const std::string& from, const std::string& to, const std::string& spared = {}) {
  for (std::string& argument : launch.arguments) argument = moved(argument, from, to, spared);
  for (auto& [name, value] : launch.variables) value = moved(value, from, to, spared);
  launch.folder = moved(launch.folder, from, to, spared);
  return launch;
}

/// A runner that cannot write its log looks like one that a mutant has killed.
void require_room(const fs::path& folder) {
  constexpr std::uintmax_t least_bytes = 64 << 10;
  std::error_code ignored;
  // A file system without a size reports none.
  if (const fs::space_info space = fs::space(folder, ignored); space.capacity > 0 && space.available < least_bytes)
    throw Error(folder.string(), "cannot write: the disk is full; make room, or set TMPDIR");
}

/// Reads a log while it is being written.
class Tail {
 public:
  explicit Tail(const fs::path& path) : file_(path, std::ios::binary) {}

  /// False if nothing has been added.
  bool read_into(Log& log) {
    bool has_grown = false;
    for (std::string piece; std::getline(file_, piece); has_grown = true) {
      line_ += piece;
      if (!file_.eof()) log.read(std::exchange(line_, {}));
    }
    file_.clear();
    return has_grown;
  }

 private:
  std::ifstream file_;
  std::string line_;
};

}  // namespace

Rig::Rig(const Workspace& workspace, std::size_t number, Project project, const fs::path& source,
         const Deadline& deadline)
    : workspace_(workspace),
      deadline_(deadline),
      project_(std::move(project)),
      folder_(workspace.folder() / std::to_string(number)),
      root_(folder_ / "copy" / project_.root.relative_path()) {
  copy_project(source, root_, deadline);
}

const std::string& Rig::original_of(const std::string& name) {
  if (!originals_.contains(name)) originals_[name] = read_file(root_ / name, SIZE_MAX);
  return originals_[name];
}

void Rig::install_plain(const Rewrites& rewrites) {
  std::erase_if(originals_, [&](const auto& original) {
    if (!rewrites.contains(original.first)) replace_file(root_ / original.first, original.second);
    return !rewrites.contains(original.first);
  });
  for (const auto& [name, text] : rewrites) {
    original_of(name);
    replace_file(root_ / name, text);
  }
  installed_ = rewrites;
  is_unchecked_ = false;
}

void Rig::install_instrumented(Rewrites rewrites, const std::vector<std::string>& typescript) {
  for (const std::string& name : typescript) {
    try {
      if (!rewrites.contains(name)) rewrites[name] = decode_text(original_of(name), name).text;
    } catch (const Error&) {
      // It is no text, as a video that ends in .ts, or a build has removed it.
    }
  }
  for (auto& [name, text] : rewrites) text = unchecked(name, std::move(text));
  install_plain(rewrites);
  is_unchecked_ = true;
}

bool Rig::has_built() const {
  return std::ranges::any_of(code_in(root_), [&](const std::string& name) {
    const std::string text = read_file(root_ / name, SIZE_MAX);
    const auto own = installed_.find(name);
    return own != installed_.end() ? own->second != text : text.find(".__mbfl") != std::string::npos;
  });
}

Process::Command Rig::command_for(const Launch& launch) const {
  // The shell's name for the project may lead through a link.
  const std::string alias = environment_variable("PWD");
  std::error_code ignored;
  const std::string& ours = workspace_.folder();
  const bool has_alias = fs::equivalent(alias, project_.folder, ignored);
  const Launch here =
      moved(has_alias ? moved(launch, alias, project_.folder, ours) : launch, project_.root, root_, ours);
  Process::Command command{.arguments = {"/bin/sh", "-c", supervisor, "sh"},
                           .unset_variables = {"NODE_TEST_CONTEXT", "MBFL_LAUNCH", "NODE_V8_COVERAGE"},
                           .parting_signal = SIGHUP,
                           .set_variables = here.variables,
                           .folder = here.folder};
  command.arguments.insert(command.arguments.end(), here.arguments.begin(), here.arguments.end());
  // nyc and c8 reach into child processes through these.
  std::erase_if(command.set_variables, [](const auto& variable) {
    return variable.first.starts_with("NYC_") || variable.first.starts_with("NODE_PRELOAD_") ||
           variable.first == "NODE_V8_COVERAGE";
  });
  command.set_variables.merge(workspace_.variables_for({root_, moved(project_.folder, project_.root, root_)}));
  command.set_variables["MBFL_PLAN"] = folder_ / "plan.json";
  return command;
}

Log Rig::run(const Launch& launch, Plan plan, double patience) const {
  plan.is_instrumented = is_unchecked_;
  const fs::path log_path = folder_ / "log";
  replace_file(log_path, "");
  replace_file(folder_ / "plan.json", plan_text(plan, root_, log_path));
  const Deadline clock;
  Tail tail(log_path);
  Log log;
  Process process(command_for(launch));
  double last_heard = 0;
  const auto status = process.wait([&] {
    if (tail.read_into(log)) last_heard = clock.elapsed();
    return !log.is_done && clock.elapsed() - last_heard < patience && !deadline_.cuts_short(1);
  });
  tail.read_into(log);
  for (const int group : log.detached_processes) {
    if (group > 1) kill(-group, SIGKILL);
  }
  require_room(folder_);
  log.status = status;
  log.printed = moved(process.errors(), root_, project_.root);
  log.seconds = clock.elapsed();
  if (log.launch) log.launch = moved(*log.launch, root_, project_.root);
  for (std::string& error : log.load_errors) error = moved(error, root_, project_.root);
  for (TestRun& test : log.tests) test.about.message = moved(test.about.message, root_, project_.root);
  if (!log.launch) describe_failure_from_output(log, plan.sources);
  const auto correct_line = [&](TestRun& test) {
    test.thrown_on_line -= is_unchecked_ ? lines_added_to(test.thrown_in) : 0;
  };
  std::ranges::for_each(log.tests, correct_line);
  for (auto& [name, script] : log.scripts) correct_line(script.run);
  correct_line(log.command);
  return log;
}

}  // namespace mbfl::suite
