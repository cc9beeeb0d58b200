#include "syntax/codebase.hpp"

#include <fmt/format.h>

#include "mbfl/error.hpp"

namespace mbfl {
namespace {

/// Top-level declarations that can be called, functions declared as such before those held in variables.
std::vector<std::string_view> function_names(const SourceFile& file) {
  std::vector<std::string_view> declared;
  std::vector<std::string_view> assigned;
  for (const Binding& binding : file.scopes().all()) {
    if (binding.scope != &file.root()) continue;
    const Node* value = binding.declaration->parent->find(Role::value);
    if (binding.form == Binding::Form::function) declared.push_back(binding.name);
    if (value != nullptr && value->is_function()) assigned.push_back(binding.name);
  }
  declared.insert(declared.end(), assigned.begin(), assigned.end());
  return declared;
}

std::string choose_entry(const SourceFile& file, const std::string& wanted) {
  const auto names = function_names(file);
  if (names.empty()) throw Error(file.name(), 1, "no function to call: the file declares none at its top level");
  if (wanted.empty()) return std::string(names.front());
  if (std::ranges::find(names, wanted) != names.end()) return wanted;
  throw Error(file.name(), fmt::format("no function named `{}`; it declares {}", wanted, fmt::join(names, ", ")));
}

}  // namespace

Codebase::Codebase(std::unique_ptr<const SourceFile> main_file, const std::string& entry)
    : main_file_(std::move(main_file)), entry_(choose_entry(*main_file_, entry)) {
  for (const Node* statement : main_file_->statements()) {
    if (locations_.empty() || locations_.back().line != statement->line) {
      locations_.push_back({main_file_.get(), statement->line, {}});
    }
    locations_.back().statements.push_back(statement);
    plain_ &= !statement->parent->is(Kind::program);
  }
  for (const Binding& binding : main_file_->scopes().all()) {
    plain_ &= binding.scope != &main_file_->root() || !binding.reassigned;
  }
}

std::size_t Codebase::location_of(const Node& statement) const {
  return std::ranges::lower_bound(locations_, statement.line, {}, &Location::line) - locations_.begin();
}

std::unique_ptr<Codebase> Codebase::edited(const Edits& edits) const {
  DecodedText content{edited_text(main_file_->root(), edits), main_file_->encoding()};
  return std::make_unique<Codebase>(std::make_unique<SourceFile>(main_file_->name(), std::move(content)), entry_);
}

Program Program::from_file(const std::filesystem::path& path, const std::string& entry) {
  return from_source(read_file(path), path.string(), entry);
}

Program Program::from_source(std::string source, std::string name, const std::string& entry) {
  DecodedText content = decode_text(std::move(source), name);
  return Program(std::make_shared<Codebase>(std::make_unique<SourceFile>(std::move(name), std::move(content)), entry));
}

const Codebase& codebase_of(const Program& program) { return *program.code_; }

}  // namespace mbfl
