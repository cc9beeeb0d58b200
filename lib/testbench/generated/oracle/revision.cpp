// An oracle that is the program itself, as git has it at some revision.
#include <fmt/format.h>

#include "history/past_program.hpp"
#include "testbench/generated/oracle/backend.hpp"

namespace mbfl {

Oracle Oracle::from_revision(const Program& program, const std::string& revision) {
  const Codebase& code = codebase_of(program);
  const std::filesystem::path& main = code.modules().front().path;
  const Repository repository(main.parent_path(), main);
  const std::string commit = repository.commit_named(revision);
  history::Version version{repository.revision(commit, repository.root(), [](const auto& /*path*/) { return true; })};
  LockedPackages packages = locked_packages_of(version.revision);
  version.packages = std::move(packages.found);

  FileStates files = version.files();
  std::vector<Module> modules = history::modules_at(files, revision, code);
  const auto is_tracked = [&](const Module& module) { return repository.has_file(commit, module.path); };
  if (std::ranges::none_of(modules, is_tracked)) {
    throw Error(code.main_file().name(),
                fmt::format("git has none of the program's files at `{}`; if they are build output, make that revision "
                            "elsewhere and give it as --oracle",
                            revision));
  }
  const auto text_of = [](const Module& module) { return module.file->text(); };
  if (!is_tracked(modules.front()) && std::ranges::equal(modules, code.modules(), {}, text_of, text_of)) {
    throw Error(
        code.main_file().name(),
        fmt::format("git has no such file at `{}`, and what it loads has not changed; if it was renamed, save the "
                    "old one and give that as --oracle",
                    revision));
  }
  // Nothing tells whether a file that git does not know was there at the time.
  std::erase_if(files, [&](const auto& file) { return version.revision.untracked.contains(file.first); });
  const auto backend = correct_program(std::make_shared<Codebase>(std::move(modules), code.entry()), std::move(files));
  backend->past = PastProgram{repository, revision, std::move(version), packages.lacking};
  return oracle_of(backend);
}

}  // namespace mbfl
