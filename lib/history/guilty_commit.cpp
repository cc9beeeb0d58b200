#include "history/guilty_commit.hpp"

namespace mbfl::history {
namespace {

/// Whether two changes of one file are about the same code.
bool is_about(const Change& change, const Change& guilty) {
  const auto is_shared = [&](const Node* statement) { return std::ranges::count(guilty.statements, statement) > 0; };
  if (change.is_renaming && !guilty.is_renaming) return false;
  if (!guilty.statements.empty() && std::ranges::none_of(change.statements, is_shared)) return false;
  if (!change.difference || !guilty.difference) return true;
  const Edit& one = change.difference->undo;
  const Edit& other = guilty.difference->undo;
  const bool has_point = one.begin == one.end || other.begin == other.end;
  return has_point ? one.begin <= other.end && other.begin <= one.end : one.begin < other.end && other.begin < one.end;
}

}  // namespace

std::string commit_that_made(const ChangeSet& changes, const Delta& delta, const Codebase& code,
                             const ProjectHistory& project, const std::string& good, const std::string& first_bad) {
  // What a commit has in the place of the guilty code. Nothing if it has that already.
  const auto other_texts_in = [&](const std::string& commit) {
    const Version version{project.revision(commit)};
    const Delta since(code, project.folder, version, delta.comparing());
    std::vector<std::string> texts;
    for (const Change& change : since.changes()) {
      const auto is_affected = [&](std::size_t i) {
        return delta.file_of(delta.changes()[i]).path == since.file_of(change).path &&
               is_about(change, delta.changes()[i]);
      };
      if (std::ranges::any_of(changes, is_affected))
        texts.push_back(change.difference ? change.difference->undo.text : "");
    }
    return texts;
  };
  const auto has_it = [&](const std::string& commit) { return other_texts_in(commit).empty(); };
  const Repository& repository = project.repository;
  std::string tip = repository.commit_named("HEAD");
  if (tip == good || !has_it(tip)) return {};
  // A later commit may have reworded what that one broke.
  if (!first_bad.empty() && repository.parents_of(first_bad).size() == 1 &&
      other_texts_in(first_bad) != other_texts_in(good))
    return first_bad;
  for (;;) {
    const std::vector<std::string> line = repository.commits_between(good, tip);
    if (line.empty()) return {};
    std::string oldest = std::partition_point(line.begin() + 1, line.end(), has_it)[-1];
    const std::vector<std::string> parents = repository.parents_of(oldest);
    // The good version may be on another branch, and the code older than both.
    if (parents.empty() || has_it(parents.front())) return {};
    const auto merged = std::find_if(parents.begin() + 1, parents.end(), has_it);
    if (merged == parents.end()) return oldest;
    tip = *merged;
  }
}

}  // namespace mbfl::history
