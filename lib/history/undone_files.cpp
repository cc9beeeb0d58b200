#include "history/undone_files.hpp"

#include "history/text_diff.hpp"

namespace mbfl::history {

std::vector<UndoneFile> undone_files(const ChangeSet& changes, const Delta& delta, const std::filesystem::path& first) {
  const FileStates undone = delta.undo_of(changes).files;
  std::set<std::filesystem::path> paths;
  for (const std::size_t i : changes) paths.insert(delta.file_of(delta.changes()[i]).path);
  std::vector<UndoneFile> files;
  for (const std::filesystem::path& path : paths) {
    const FileState present = state_at(path);
    const FileState& past = undone.at(path);
    const auto is_text = [](const FileState& state) {
      return state.kind != FileState::Kind::link && is_plain_text(state.content) &&
             decode_text(state.content, "").encoding != Encoding::other;
    };
    const bool are_texts = is_text(present) && is_text(past) && present.content != past.content;
    const auto text_of = [&](const FileState& state) {
      return state.exists() ? std::optional(are_texts ? state.content : "") : std::nullopt;
    };
    files.insert(
        path == first ? files.begin() : files.end(),
        {path.lexically_proximate(std::filesystem::current_path()), text_of(present), text_of(past), are_texts});
  }
  return files;
}

}  // namespace mbfl::history
