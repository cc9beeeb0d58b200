#include "testbench/project/project.hpp"

#include <map>

#include "base/fields.hpp"
#include "syntax/resolver.hpp"

namespace mbfl::suite {

namespace fs = std::filesystem;

Project Project::around(const fs::path& folder) {
  std::error_code ignored;
  for (fs::path root = folder; root.has_relative_path(); root = root.parent_path()) {
    if (exists(root / "pnpm-workspace.yaml", ignored) || manifest_in(root, FileSystem()).find("workspaces") != nullptr)
      return {root, folder};
    if (exists(root / ".git", ignored) || root.filename() == "node_modules") break;
  }
  return {folder, folder};
}

std::vector<fs::path> Project::needed_packages(const std::vector<std::string>& manifests) const {
  std::map<std::string, fs::path> by_name;
  for (const std::string& manifest : manifests) {
    const fs::path package = (root / manifest).parent_path();
    by_name.emplace(text_at(manifest_in(package, FileSystem()), "name"), package);
  }
  std::vector<fs::path> needed{package_around(folder / "package.json", FileSystem())};
  for (std::size_t next = 0; next < needed.size(); ++next) {
    const Value manifest = manifest_in(needed[next], FileSystem());
    for (const char* kind : {"dependencies", "devDependencies", "peerDependencies", "optionalDependencies"}) {
      const Value* dependencies = manifest.find(kind);
      if (dependencies == nullptr) continue;
      for (const std::string& name : dependencies->keys) {
        if (auto package = by_name.extract(name)) needed.push_back(std::move(package.mapped()));
      }
    }
  }
  return needed;
}

}  // namespace mbfl::suite
