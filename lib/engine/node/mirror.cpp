#include "engine/node/mirror.hpp"

#include <set>

#include "base/fields.hpp"
#include "platform/files.hpp"

namespace mbfl::node {

namespace fs = std::filesystem;

Mirror::Mirror(const FileStates& files) {
  std::set<fs::path> relisted;
  std::error_code ignored;
  for (const auto& [path, state] : files) {
    paths_.push_back(path);
    if (state.exists()) put_state(folder_.path(), path.relative_path(), state);
    if (state.exists() == exists(symlink_status(path, ignored))) continue;
    for (fs::path folder = path.parent_path(); relisted.insert(folder).second && !is_directory(folder, ignored);)
      folder = folder.parent_path();
  }
  // A folder that has other entries is listed here too. The rest of them are only there to be listed.
  for (const fs::path& folder : relisted) {
    if (is_behind_link(folder_.path(), folder.relative_path() / "entry")) continue;
    paths_.push_back(folder);
    const fs::path mirrored = folder_.path() / folder.relative_path();
    create_directories(mirrored, ignored);
    for (const fs::directory_entry& entry : entries_of(folder)) {
      const fs::path stand_in = mirrored / entry.path().filename();
      if (files.contains(entry.path()) || !is_directory(mirrored, ignored) || exists(symlink_status(stand_in, ignored)))
        continue;
      is_plain_folder(entry) ? make_folder(stand_in) : replace_file(stand_in, "");
    }
  }
}

Value Mirror::plan() const {
  return Value::object({{"folder", value_of(folder_.path().native())}, {"paths", value_of(paths_)}});
}

}  // namespace mbfl::node
