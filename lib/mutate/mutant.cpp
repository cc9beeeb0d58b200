#include "mutate/mutant.hpp"

#include <fmt/format.h>

#include "syntax/source_file.hpp"
#include "value/hash.hpp"
#include "value/unicode.hpp"

namespace mbfl {
namespace {

/// With each run of white space as one blank.
std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char byte : text) {
    if (!is_space(byte)) {
      line += byte;
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  if (line.ends_with(' ')) line.pop_back();
  return line;
}

std::string as_code(std::string_view code) {
  constexpr std::size_t longest = 70;
  std::string text = on_one_line(code);
  if (text.size() > longest) {
    std::size_t cut = longest;
    while (is_continuation_byte(text[cut])) --cut;
    text.replace(cut, std::string::npos, "…");
  }
  return "`" + text + "`";
}

/// The statement up to the first one nested in it.
std::string_view head_of(const Node& statement) {
  for (const Node* child : statement.children) {
    if (child->statement_index >= 0 || child->is(Kind::block))
      return statement.text.substr(0, child->begin - statement.begin);
  }
  return statement.text;
}

}  // namespace

std::string stable_id(const Mutant& mutant, const Codebase& code) {
  const Node& statement = *mutant.statement;
  const auto name_around = [](const Node& node) {
    const Node* name = node.enclosing_function().find(Role::name);
    return name != nullptr ? name->text : "";
  };
  std::uint64_t hash = mix(hash_text(name_around(statement)), hash_text(on_one_line(head_of(statement))));
  if (const std::size_t index = code.index_of(mutant.file()); index > 0) {
    const auto& modules = code.modules();
    hash = mix(hash, hash_text(modules[index].path.lexically_relative(modules.front().path.parent_path()).native()));
  }
  for (const Node* earlier : statement.file->statements()) {
    if (earlier == &statement) break;
    if (head_of(*earlier) == head_of(statement) && name_around(*earlier) == name_around(statement)) hash = mix(hash, 1);
  }
  for (const Edit& edit : mutant.edits) {
    const auto [from, to] = std::minmax(statement.begin, edit.begin);
    for (const auto part :
         {statement.file->text().substr(from, to - from),
          statement.file->text().substr(edit.begin, edit.end - edit.begin), std::string_view(edit.text)}) {
      hash = mix(hash, hash_text(on_one_line(part)));
    }
  }
  return fmt::format("{:012x}", hash >> 16);
}

std::string describe(const Mutant& mutant) {
  if (!mutant.phrase.empty()) return mutant.phrase;
  std::vector<std::string> changes;
  for (const Edit& edit : mutant.edits) {
    const std::string before = as_code(mutant.statement->file->text().substr(edit.begin, edit.end - edit.begin));
    std::string change = fmt::format("{} to {}", before, as_code(edit.text));
    if (std::ranges::find(changes, change) == changes.end()) changes.push_back(std::move(change));
  }
  const bool repeated = changes.size() < mutant.edits.size();
  return fmt::format("changing {}{}", fmt::join(changes, " and "),
                     repeated ? fmt::format(" in {} places", mutant.edits.size()) : "");
}

}  // namespace mbfl
