#include "syntax.hpp"

#include "base/fields.hpp"
#include "instrument/instrumenter.hpp"

namespace mbfl {
namespace {

SourceFile source_at(const std::filesystem::path& path) {
  return {path, decode_text(read_file(path), path), syntax_of(path)};
}

}  // namespace

Value locations_of(const std::filesystem::path& path, const std::vector<int>& lines) {
  const SourceFile file = source_at(path);
  return array_of(lines, [&](int line) {
    const Node* statement = file.statement_at(line);
    return statement != nullptr ? value_of(statement->line) : Value::null();
  });
}

Value instrumented_in_place(const std::filesystem::path& path) {
  try {
    const SourceFile file = source_at(path);
    std::vector<int> lost;
    for (const Node& node : file.nodes()) {
      if (node.is(Kind::unparsed)) lost.push_back(node.line);
    }
    const std::string text = node::instrument(file.root(), {.coverage = true, .observation = true, .in_place = true});
    return Value::object({{"lost", value_of(lost)}, {"text", value_of(text)}});
  } catch (const Error& error) {
    return Value::object({{"error", value_of(std::string(error.what()))}});
  }
}

}  // namespace mbfl
