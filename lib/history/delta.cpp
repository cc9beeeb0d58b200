#include "history/delta.hpp"

#include "base/distance.hpp"
#include "base/tokens.hpp"
#include "history/blame.hpp"
#include "history/dependencies.hpp"
#include "history/renames.hpp"
#include "history/text_diff.hpp"
#include "syntax/literal.hpp"
#include "syntax/resolver.hpp"
#include "syntax/selection.hpp"

namespace mbfl::history {
namespace {

namespace fs = std::filesystem;

/// As in git's diffs, changes with no more lines between them are one hunk.
constexpr int max_lines_within_a_hunk = 3;

/// In order. An edit within moved code gives way to the one that takes that code away.
Edits without_overlaps(const std::vector<const Change*>& changes) {
  const auto overlaps = [](const Edit& outer, const Edit& inner) {
    return outer.begin < outer.end && outer.begin <= inner.begin && inner.end <= outer.end;
  };
  Edits edits;
  for (const Change* change : changes) {
    if (!change->difference) continue;
    const Edit& edit = change->difference->undo;
    if (!change->is_in_moved_code ||
        std::ranges::none_of(edits, [&](const Edit& kept) { return overlaps(kept, edit); }))
      edits.push_back(edit);
  }
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return std::pair(edit.begin, edit.end); });
  return edits;
}

/// Whether past code loads a package that has since been uninstalled.
bool needs_missing_package(const Node& past, const fs::path& file) {
  return any_node(past, [&](const Node& node) {
    const bool is_specifier =
        node.role == Role::source ||
        (node.parent != nullptr && node.parent->is(Kind::arguments) && required_literal(*node.parent->parent) == &node);
    const std::string name = is_specifier && node.is(Kind::string) ? string_value(node) : ".";
    return !name.starts_with('.') && !is_built_in(name) &&
           !resolve_module({name, node.role != Role::source}, file, FileSystem());
  });
}

/// A statement that is deleted takes its line with it, if it has that to itself.
void widen_deletions(Edits& edits, std::string_view text) {
  for (std::size_t i = 0; i < edits.size(); ++i) {
    Edit& edit = edits[i];
    const std::size_t before = edit.begin == 0 ? std::string_view::npos : text.find_last_not_of(" \t", edit.begin - 1);
    const std::size_t after = text.find_first_not_of(" \t\r", edit.end);
    if (!edit.text.empty() || after == std::string_view::npos || text[after] != '\n' ||
        (before != std::string_view::npos && text[before] != '\n'))
      continue;
    const auto begin = static_cast<std::uint32_t>(before + 1);
    const auto end = static_cast<std::uint32_t>(after + 1);
    if (i + 1 < edits.size() && edits[i + 1].begin < end) continue;
    if (i == 0 || edits[i - 1].end <= begin) {
      edit = {begin, end, ""};
    } else if (std::string& restored = edits[i - 1].text;
               edits[i - 1].begin == edit.begin && restored.find('\n') != std::string::npos) {
      restored.erase(restored.find_last_not_of(" \t\r\n") + 1);
    }
  }
}

}  // namespace

Delta::Delta(const Codebase& code, const fs::path& root, const Version& version, Comparing comparing)
    : comparing_(comparing) {
  std::map<fs::path, const SourceFile*> sources;
  for (const Module& module : code.modules()) {
    if (module.is_ranked()) sources[root / module.path] = module.file.get();
  }
  for (const auto& [path, past] : version.revision.files) add_file({path, &past, sources[path]}, version.packages);
  if (comparing == Comparing::syntax) add_moves();
  number_hunks();
  if (comparing == Comparing::syntax) find_dependencies(changes_, files_, removed_, code);
}

const SourceFile* Delta::parse(const fs::path& path, std::string text) {
  try {
    return &past_sources_.emplace_back(path, decode_text(std::move(text), path), syntax_of(path));
  } catch (const Error&) {
    return nullptr;
  }
}

void Delta::add_file(ChangedFile changed, const std::vector<LockedPackage>& packages) {
  const std::size_t index = files_.size();
  ChangedFile& file = files_.emplace_back(std::move(changed));
  const FileState& past = *file.past;
  if (file.source != nullptr && past.is_file()) {
    file.text = file.source->text();
    if (comparing_ == Comparing::syntax && compare_syntax(index)) return;
    if (is_plain_text(past.content)) return compare_lines(index, decode_text(past.content, file.path).text);
  }
  const FileState present = past.exists() ? state_at(file.path) : FileState();
  if (past.is_file() && past.kind == present.kind && is_plain_text(past.content) && is_plain_text(present.content)) {
    file.text = present.content;
    const std::size_t known = changes_.size();
    for (const LockedPackage& package : packages) {
      if (package.lock_file == file.path)
        changes_.push_back({index, Difference{lock_entry_edit(past.content, file.text, package.key)}, &package.files});
    }
    if (changes_.size() == known) compare_lines(index, past.content);
    return;
  }
  const bool is_removed_source = past.is_file() && !present.exists() && is_source_name(file.path);
  if (const SourceFile* source = is_removed_source ? parse(file.path, past.content) : nullptr)
    removed_[changes_.size()] = &source->root();
  changes_.push_back({.file = index, .size = tokens_of(file.source != nullptr ? file.source->text() : "").size() + 1});
  if (file.source != nullptr && !past.exists()) file.text = file.source->text();
}

bool Delta::compare_syntax(std::size_t file) {
  const ChangedFile& changed = files_[file];
  const SourceFile* past = parse(changed.path, changed.past->content);
  if (past == nullptr) return false;
  std::vector<Difference> differences = differences_between(past->root(), changed.source->root(), digests_);
  if (const Edits renamings = renamings_in(differences); !renamings.empty()) {
    if (const SourceFile* renamed = parse(changed.path, edited_text(past->root(), renamings)))
      differences = differences_between(renamed->root(), changed.source->root(), digests_);
  }
  for (Difference& difference : differences) add_difference(file, std::move(difference));
  return true;
}

void Delta::compare_lines(std::size_t file, std::string_view past) {
  const ChangedFile& changed = files_[file];
  for (Edit& edit : line_edits(past, changed.text)) {
    const auto [before, after] =
        differing_parts(edit.text, std::string_view(changed.text).substr(edit.begin, edit.end - edit.begin));
    Change& change =
        changes_.emplace_back(Change{.file = file, .size = tokens_of(before).size() + tokens_of(after).size()});
    if (changed.source != nullptr) change.statements = statements_changed_by(edit, *changed.source);
    change.difference = Difference{std::move(edit)};
  }
}

void Delta::add_difference(std::size_t file, Difference difference) {
  std::size_t size = 0;
  for (const Node* tree : {difference.past, difference.present}) size += tree != nullptr ? digests_.size_of(*tree) : 1;
  changes_.push_back({.file = file, .difference = std::move(difference), .size = size});
}

/// It blames statements too, since code that has only moved is not to blame.
void Delta::add_moves() {
  Nodes removed;
  Nodes added;
  std::map<const SourceFile*, std::size_t> index_of;
  for (const auto& [change, tree] : removed_) removed.push_back(tree);
  for (const Change& change : changes_) {
    const ChangedFile& file = file_of(change);
    index_of[file.source] = change.file;
    if (!change.difference && file.source != nullptr && !file.past->exists()) added.push_back(&file.source->root());
    if (change.difference && change.difference->past != nullptr) removed.push_back(change.difference->past);
    if (change.difference && change.difference->present != nullptr) added.push_back(change.difference->present);
  }
  const Moves moves = find_moves(removed, added, digests_);
  for (const Difference& difference : moves.differences) {
    add_difference(index_of.at(difference.place->file), difference);
    changes_.back().is_in_moved_code = true;
  }
  for (Change& change : changes_) {
    const SourceFile* source = file_of(change).source;
    if (!change.difference && source != nullptr) change.statements = new_statements_in(source->root(), moves);
    if (change.difference && change.difference->place != nullptr)
      change.statements = statements_changed_by(*change.difference, moves);
  }
}

void Delta::number_hunks() {
  const auto is_near = [&](const Change& last, const Change& next) {
    if (!last.difference || !next.difference || last.file != next.file || last.package != nullptr ||
        last.is_in_moved_code != next.is_in_moved_code || last.difference->undo.end > next.difference->undo.begin)
      return false;
    const auto function_of = [](const Difference& each) {
      return each.place != nullptr && each.place->parent != nullptr ? &each.place->enclosing_function() : nullptr;
    };
    const auto text = file_of(last).text.begin();
    return function_of(*last.difference) == function_of(*next.difference) &&
           std::count(text + last.difference->undo.end, text + next.difference->undo.begin, '\n') <=
               max_lines_within_a_hunk;
  };
  for (std::size_t i = 1; i < changes_.size(); ++i)
    changes_[i].hunk = changes_[i - 1].hunk + (is_near(changes_[i - 1], changes_[i]) ? 0 : 1);
}

bool Delta::may_serve_tests(const Change& change) const {
  const ChangedFile& file = file_of(change);
  if (!change.difference && !file.past->exists()) return true;
  if (file.source == nullptr)
    return matches_glob("{package.json,tsconfig*.json,*.config.*,.*}", file.path.filename().native());
  if (change.difference && change.difference->past != nullptr &&
      needs_missing_package(*change.difference->past, file.path))
    return true;
  const Node* added = change.difference && change.difference->past == nullptr ? change.difference->present : nullptr;
  return added != nullptr && !change.is_in_moved_code && added->enclosing_function().is(Kind::program) &&
         (added->is(Kind::export_statement, Kind::import_statement, Kind::function_declaration, Kind::class_declaration,
                    Kind::declaration, Kind::specifier, Kind::shorthand_property) ||
          added->text.starts_with("exports.") || added->text.starts_with("module.exports."));
}

ChangeSet Delta::closure_of(ChangeSet changes) const {
  for (std::vector<std::size_t> open(changes.begin(), changes.end()); !open.empty();) {
    const Change& change = changes_[open.back()];
    open.pop_back();
    std::ranges::copy_if(change.needs, std::back_inserter(open),
                         [&](std::size_t i) { return changes.insert(i).second; });
  }
  return changes;
}

Undo Delta::undo_of(const ChangeSet& changes) const {
  std::map<std::size_t, std::vector<const Change*>> by_file;
  Undo undo;
  for (const std::size_t i : changes) {
    by_file[changes_[i].file].push_back(&changes_[i]);
    if (const FileStates* package = changes_[i].package) undo.files.insert(package->begin(), package->end());
  }
  for (const auto& [index, members] : by_file) {
    const ChangedFile& file = files_[index];
    if (!members.front()->difference) {
      undo.files[file.path] = *file.past;
      continue;
    }
    Edits edits = without_overlaps(members);
    if (file.source != nullptr) {
      widen_deletions(edits, file.text);
      undo.edits[file.source] = edits;
    }
    Node whole;
    whole.end = static_cast<std::uint32_t>(file.text.size());
    whole.text = file.text;
    undo.files[file.path] = {
        file.past->is_file() ? file.past->kind : FileState::Kind::file,
        std::string(file.source != nullptr ? byte_order_mark_of(*file.source) : "") + edited_text(whole, edits)};
  }
  return undo;
}

}  // namespace mbfl::history
