// The man page and the shell completions, made from the same table as --help.
#pragma once

#include <string>
#include <vector>

namespace cli {

struct OptionHelp {
  std::string name;   ///< With its dashes, unless it is positional.
  std::string value;  ///< What follows it, such as "FILE". Empty for a flag.
  std::string description;
  std::vector<std::string> choices;

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
};

struct CommandHelp {
  std::string name;
  std::string description;
  std::string example;
  std::vector<OptionHelp> options;
};

std::string man_page(const std::vector<CommandHelp>& commands);
std::string bash_completion(const std::vector<CommandHelp>& commands);
std::string zsh_completion(const std::vector<CommandHelp>& commands);

}  // namespace cli
