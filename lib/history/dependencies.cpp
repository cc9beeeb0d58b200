#include "history/dependencies.hpp"

#include <unordered_map>

#include "syntax/lexer.hpp"
#include "syntax/literal.hpp"

namespace mbfl::history {
namespace {

namespace fs = std::filesystem;

/// A name by which other files may reach something: a property, a method or an export.
bool is_member_name(const Node& node) {
  return node.is(Kind::property_name, Kind::shorthand_property) ||
         (node.is(Kind::identifier) && node.parent->is(Kind::specifier, Kind::pattern));
}

bool defines_member(const Node& name) {
  const Node& parent = *name.parent;
  if (name.is(Kind::property_name)) return !parent.is(Kind::member, Kind::pattern) || parent.is_target();
  if (!name.is(Kind::identifier)) return name.is(Kind::shorthand_property);
  if (parent.is(Kind::specifier)) return parent.parent->parent->is(Kind::export_statement);
  return name.role == Role::name && (parent.is(Kind::declarator) ? *parent.parent : parent).role == Role::declaration;
}

/// What an import of the file ends with.
std::string module_name(const fs::path& path) {
  return path.stem() == "index" ? path.parent_path().filename() : path.stem();
}

class Dependencies {
 public:
  Dependencies(std::vector<Change>& changes, std::map<std::size_t, const Node*> removed)
      : changes_(changes), past_trees_(std::move(removed)) {
    for (std::size_t i = 0; i < changes.size(); ++i) {
      const std::optional<Difference>& difference = changes[i].difference;
      if (!difference) continue;
      if (difference->past != nullptr) past_trees_[i] = difference->past;
      // The changes in moved code come last, so each node ends up with the innermost.
      for (const Node* tree : {difference->past, difference->present}) {
        if (tree != nullptr) walk(*tree, [&](const Node& node) { owners_[&node] = i; });
      }
    }
  }

  void link_variables() {
    for (std::size_t i = 0; i < changes_.size(); ++i) {
      const std::optional<Difference>& difference = changes_[i].difference;
      if (difference && difference->past != nullptr)
        walk(*difference->past, [&](const Node& name) { link_past_name(i, *difference, name); });
      if (difference && difference->past != nullptr && difference->past->file->is_typescript())
        link_types(i, *difference->past);
      if (difference && difference->present != nullptr)
        walk(*difference->present, [&](const Node& name) { link_present_name(i, *difference, name); });
    }
  }

  /// What is brought back may use a member or a file that is gone.
  void link_members(const std::vector<ChangedFile>& files, const Codebase& code) {
    std::map<std::string, std::size_t, std::less<>> gone;
    std::map<std::string, ChangeSet> gone_files;
    for (const auto& [i, tree] : past_trees_) {
      if (!changes_[i].difference) gone_files[module_name(files[changes_[i].file].path)].insert(i);
      walk(*tree, [&, i = i](const Node& name) {
        if (name.parent != nullptr && defines_member(name)) gone.emplace(name.text, i);
      });
    }
    for (const SourceFile* file : code.ranked_files()) {
      for (const Node& name : file->nodes()) {
        if (name.parent != nullptr && defines_member(name)) gone.erase(std::string(name.text));
      }
    }
    for (const auto& [i, tree] : past_trees_) {
      walk(*tree, [&, i = i](const Node& node) {
        if (const auto member = gone.find(node.text);
            member != gone.end() && is_member_name(node) && !defines_member(node))
          changes_[i].needs.insert(member->second);
        if (!node.is(Kind::string) || !string_value(node).starts_with('.')) return;
        for (const std::size_t file : gone_files[module_name(string_value(node))]) changes_[i].needs.insert(file);
      });
    }
  }

  /// A property that has another name in several places is renamed back in all of them, as a hunk of its own.
  void link_renamed_members() {
    std::map<std::pair<std::string_view, std::string_view>, std::vector<std::size_t>> by_names;
    std::set<std::pair<std::string_view, std::string_view>> defined;
    for (std::size_t i = 0; i < changes_.size(); ++i) {
      const std::optional<Difference>& difference = changes_[i].difference;
      if (!difference || difference->past == nullptr || difference->present == nullptr) continue;
      const Node& name = *difference->present;
      if (!name.is(Kind::identifier, Kind::property_name, Kind::shorthand_property) ||
          difference->past->kind != name.kind)
        continue;
      by_names[{difference->past->text, name.text}].push_back(i);
      if (defines_member(name)) defined.emplace(difference->past->text, name.text);
    }
    std::size_t hunk = changes_.size();
    for (const auto& names : defined) {
      const std::vector<std::size_t>& members = by_names[names];
      for (std::size_t k = 0; members.size() > 1 && k < members.size(); ++k) {
        changes_[members[k]].needs.insert(members[(k + 1) % members.size()]);
        changes_[members[k]].hunk = hunk;
        changes_[members[k]].is_renaming = true;
      }
      ++hunk;
    }
  }

 private:
  [[nodiscard]] std::optional<std::size_t> owner_of(const Node& node) const {
    const auto found = owners_.find(&node);
    return found != owners_.end() ? std::optional(found->second) : std::nullopt;
  }

  void link_past_name(std::size_t i, const Difference& difference, const Node& name) {
    if (name.binding == nullptr || difference.past->contains(*name.binding->scope)) return;
    const Binding* present = difference.place->file->scopes().resolve(name.text, *difference.place);
    if (present == nullptr) {
      const auto declaring = owner_of(*name.binding->declaration);
      if (declaring && changes_[*declaring].file == changes_[i].file) changes_[i].needs.insert(*declaring);
    } else if (const auto other = owner_of(*present->declaration); other && name.binding->declaration == &name) {
      // The declaration has moved, and there must be just one.
      changes_[i].needs.insert(*other);
      changes_[*other].needs.insert(i);
    }
  }

  /// Types are no nodes, so only the text shows which imports they need.
  void link_types(std::size_t i, const Node& past) {
    for (const std::string_view word : lexemes_of(past.text)) {
      const Binding* binding = past.file->scopes().resolve(word, past);
      const auto importing =
          binding != nullptr && binding->is_elided() ? owner_of(*binding->declaration) : std::nullopt;
      if (importing && changes_[*importing].file == changes_[i].file) changes_[i].needs.insert(*importing);
    }
  }

  /// Taking a declaration away takes the new code that uses it.
  void link_present_name(std::size_t i, const Difference& difference, const Node& name) {
    if (name.binding == nullptr || difference.present->contains(*name.binding->declaration)) return;
    const auto declaring = owner_of(*name.binding->declaration);
    if (!declaring || owner_of(name) != i) return;
    const auto tree = past_trees_.find(*declaring);
    const auto declares_it = [&](const Node& node) {
      return node.text == name.text && node.binding != nullptr && node.binding->declaration == &node;
    };
    if (tree == past_trees_.end() || !any_node(*tree->second, declares_it)) changes_[*declaring].needs.insert(i);
  }

  std::vector<Change>& changes_;
  std::map<std::size_t, const Node*> past_trees_;
  std::unordered_map<const Node*, std::size_t> owners_;
};

}  // namespace

void find_dependencies(std::vector<Change>& changes, const std::vector<ChangedFile>& files,
                       const std::map<std::size_t, const Node*>& removed, const Codebase& code) {
  Dependencies dependencies(changes, removed);
  dependencies.link_variables();
  dependencies.link_members(files, code);
  dependencies.link_renamed_members();
}

}  // namespace mbfl::history
