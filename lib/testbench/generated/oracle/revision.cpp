// An oracle that is the program itself, as git has it at some revision.
#include "vcs/revision.hpp"

#include <fmt/format.h>

#include "testbench/generated/oracle/backend.hpp"

namespace mbfl {

Oracle Oracle::from_revision(const Program& program, const std::string& revision) {
  const Codebase& code = codebase_of(program);
  const std::filesystem::path& main = code.modules().front().path;
  const Revision files(main, revision);
  std::vector<Module> modules = load_modules(files.read(main), code.main_file().name(), {}, files);
  if (std::ranges::none_of(modules, [&](const Module& module) { return files.has_file(module.path); })) {
    throw Error(code.main_file().name(),
                fmt::format("git has none of the program's files at `{}`; if they were renamed or are "
                            "build output, make that revision elsewhere and give it as --oracle",
                            revision));
  }
  for (const Module& module : modules) files.require_unchanged_submodule(module);
  const auto text_of = [](const Module& module) { return module.file->text(); };
  if (!files.has_file(main) && std::ranges::equal(modules, code.modules(), {}, text_of, text_of)) {
    throw Error(
        code.main_file().name(),
        fmt::format("git has no such file at `{}`, and what it loads has not changed; if it was renamed, save the "
                    "old one and give that as --oracle",
                    revision));
  }
  const auto backend = correct_program(std::make_shared<Codebase>(std::move(modules), code.entry()));
  for (const Module& module : code.modules()) backend->changed_lines[module.path] = files.changed_lines(module);
  return oracle_of(backend);
}

}  // namespace mbfl
