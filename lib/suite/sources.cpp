#include "suite/sources.hpp"

#include <fmt/core.h>

#include "mbfl/error.hpp"
#include "syntax/module_interface.hpp"
#include "syntax/selection.hpp"

namespace mbfl::suite {
namespace {

namespace fs = std::filesystem;

/// Anything larger is a bundle.
constexpr std::size_t max_source_bytes = std::size_t{1} << 20;

}  // namespace

bool looks_like_test_code(const std::string& name) {
  constexpr std::array globs = {
      "{test,tests,spec,specs,e2e,__tests__,__mocks__,__fixtures__}",
      "{test,tests,spec,test-*,*-test,*_test,*.test,*.spec,*.config,*.setup,.*}.{js,cjs,mjs}"};
  return std::ranges::any_of(globs, [&](const char* glob) { return matches_glob(glob, name); });
}

std::vector<std::string> javascript_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (auto entry = fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied, error);
       entry != end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name == "node_modules" || name.starts_with('.')) entry.disable_recursion_pending();
    const bool is_script = name.ends_with(".js") || name.ends_with(".cjs") || name.ends_with(".mjs");
    if (is_script && !name.ends_with(".min.js") && !entry->is_symlink() && entry->is_regular_file())
      names.push_back(entry->path().lexically_relative(folder));
  }
  if (error) throw Error(folder.string(), "cannot read the folder: " + error.message());
  std::ranges::sort(names);
  return names;
}

Sources read_sources(const std::vector<std::string>& names, const fs::path& copy, const fs::path& project,
                     const Deadline& deadline) {
  if (names.size() > max_modules)
    throw Error(project.string(),
                fmt::format("more than the limit of {} source files; pick some with --include", max_modules));
  Sources sources;
  std::vector<Module> modules;
  Numberer numberer;
  for (const std::string& name : names) {
    deadline.check();
    try {
      const std::string label = fs::proximate(project) / name;
      auto file = std::make_shared<SourceFile>(fs::path(label).lexically_normal(),
                                               decode_text(read_file(copy / name), name, max_source_bytes),
                                               numberer.next(true));
      numberer.pass(*file);
      const bool is_esm = name.ends_with(".mjs") || ModuleInterface(*file).has_module_syntax;
      modules.push_back({std::move(file), name, is_esm ? ModuleFormat::esm : ModuleFormat::commonjs, {}});
    } catch (const Error& error) {
      sources.unusable.emplace_back(error.what());
    }
  }
  sources.code = codebase_from(std::move(modules));
  return sources;
}

std::unique_ptr<Codebase> codebase_from(std::vector<Module> modules) {
  if (modules.empty()) return nullptr;
  renumber(modules);
  return std::make_unique<Codebase>(std::move(modules), "");
}

}  // namespace mbfl::suite
