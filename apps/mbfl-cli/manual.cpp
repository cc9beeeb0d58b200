#include "manual.hpp"

#include <mbfl/version.hpp>
#include <utility>

namespace cli {
namespace {

/// With `prefix` before each of the `special` characters.
std::string escaped(const std::string& text, std::string_view special, std::string_view prefix = "\\") {
  std::string out;
  for (const char byte : text) out.append(special.find(byte) != std::string_view::npos ? prefix : "") += byte;
  return out;
}

std::string roff(const std::string& text) { return "\\&" + escaped(text, "-\\"); }

std::string words(const std::vector<std::string>& list) {
  std::string out;
  for (const std::string& word : list) out += (out.empty() ? "" : " ") + word;
  return out;
}

std::string zsh_quoted(const std::string& text) {
  std::string out = "'";
  for (const char byte : text) out += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
  return out + "'";
}

std::string zsh_action(const OptionHelp& option) {
  if (!option.choices.empty()) return "(" + words(option.choices) + ")";
  return option.is_positional() || option.value == "FILE" ? "_files" : " ";
}

}  // namespace

std::string man_page(const std::vector<CommandHelp>& commands) {
  std::string out = R"(.TH MBFL\-CLI 1 "" "mbfl )" + std::string(mbfl::version()) + R"(" "User Commands"
.SH NAME
mbfl\-cli \- find the faulty line of a JavaScript program
.SH SYNOPSIS
.B mbfl\-cli
.I command
.RI [ options ]
.SH DESCRIPTION
mbfl tries small edits to a program that gives a wrong answer, ranks its lines by how likely each is to be at fault,
and often shows the fix. For
.IR NAME .js,
the oracle is
.IR NAME .oracle.js
and the input is
.IR NAME .input.json
unless options name others.
.SH COMMANDS
)";
  for (const auto& [name, description, example, options] : commands) {
    out += ".SS " + name + "\n" + roff(description) + ".\n.PP\n.EX\n" + roff(example) + "\n.EE\n";
    for (const OptionHelp& option : options) {
      const std::string value = option.value.empty() ? "" : " \\fI" + option.value + "\\fR";
      out += ".TP\n\\fB" + roff(option.name) + "\\fR" + value + "\n" + roff(option.description) + "\n";
    }
  }
  return out + R"(.SH EXIT STATUS
0 when the command did its job, 1 when
.B run \-\-exit\-code
finds a disagreement, 2 for a wrong call or unusable input, and 130 after an interrupt.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B TMPDIR
Where
.B suite
copies the project.
)";
}

std::string bash_completion(const std::vector<CommandHelp>& commands) {
  std::vector<std::string> names{"--help", "--version"};
  std::string cases;
  for (const CommandHelp& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> flags{"--help"};
    for (const OptionHelp& option : command.options) {
      if (!option.is_positional()) flags.push_back(option.name);
      const std::string previous = option.is_positional() ? command.name : option.name;
      if (!option.choices.empty())
        cases += "    " + command.name + ":" + previous + ":*) words='" + words(option.choices) + "' ;;\n";
    }
    cases += "    " + command.name + ":*:-*) words='" + words(flags) + "' ;;\n";
  }
  return R"(_mbfl_cli() {
  local current=${COMP_WORDS[COMP_CWORD]} words=
  case ${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}:$current in
)" + cases +
         "  esac\n  ((COMP_CWORD > 1)) || words='" + words(names) + R"('
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _mbfl_cli mbfl-cli
)";
}

std::string zsh_completion(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += "  " + zsh_quoted(command.name + ":" + command.description) + "\n";
    cases += "  " + command.name + ") _arguments -S";
    bool takes_operands = false;
    for (const OptionHelp& option : command.options) {
      if (option.is_positional() && std::exchange(takes_operands, true)) continue;
      const std::string value = option.value.empty() ? "" : ":" + option.value + ":" + zsh_action(option);
      cases +=
          " \\\n    " + zsh_quoted(option.is_positional()
                                       ? "*:" + option.name + ":" + zsh_action(option)
                                       : "*" + option.name + "[" + escaped(option.description, "[]:\\") + "]" + value);
    }
    cases += " ;;\n";
  }
  return "#compdef mbfl-cli\nlocal -a commands=(\n" + names + R"()
if ((CURRENT == 2)); then
  _describe command commands
  return
fi
shift words
((CURRENT--))
case $words[1] in
)" + cases +
         "esac\n";
}

}  // namespace cli
