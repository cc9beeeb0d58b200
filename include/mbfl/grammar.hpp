#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace mbfl {

class Language;

/// The valid inputs of a program, as a JSON object of rules: {"<start>": ["<name>(<number>)"], …}.
/// Immutable, cheap to copy and safe to share between threads.
class Grammar {
 public:
  /// What a derived string is.
  enum class Use {
    argument,       ///< The entry point's one argument.
    all_arguments,  ///< The JSON array of its arguments.
  };

  /// Throws `Error`, naming the rule, if one is malformed, undefined, unreachable or endless.
  static Grammar parse(std::string_view json, Use use = Use::argument, const std::string& name = "grammar");
  static Grammar from_file(const std::filesystem::path& path, Use use = Use::argument);

 private:
  explicit Grammar(std::shared_ptr<const Language> language) : language_(std::move(language)) {}
  friend const Language& language_of(const Grammar& grammar);

  std::shared_ptr<const Language> language_;
};

}  // namespace mbfl
