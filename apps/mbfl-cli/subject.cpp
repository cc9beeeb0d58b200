#include "subject.hpp"

#include <iostream>

namespace cli {
namespace {

mbfl::Oracle load_oracle(const mbfl::Case& files, const Request& request, const mbfl::Program& program) {
  if (request.crash) return mbfl::Oracle::no_crash();
  if (!request.oracle_revision.empty()) return mbfl::Oracle::from_revision(program, request.oracle_revision);
  if (!request.oracle_command.empty()) return mbfl::Oracle::from_command(request.oracle_command);
  if (!request.check.empty()) return mbfl::Oracle::from_check(mbfl::Program::from_file(request.check));
  if (!request.expected.empty()) return mbfl::Oracle::expecting(request.expected, "--expect");
  std::error_code ignored;
  if (request.oracle.empty() && !std::filesystem::exists(files.oracle, ignored)) {
    throw mbfl::Error(
        files.oracle,
        "no such file; name an oracle with --oracle, --oracle-rev, --oracle-cmd, --check, --expect or --crash");
  }
  return mbfl::Oracle::from_file(files.oracle, request.entry);
}

}  // namespace

mbfl::Case case_of(const Request& request) {
  mbfl::Case files = mbfl::Case::around(request.program);
  if (!request.oracle.empty()) files.oracle = request.oracle;
  if (!request.check.empty()) files.oracle = request.check;
  if (!request.input.empty()) files.input = request.input;
  return files;
}

mbfl::Input load_input(const std::filesystem::path& source) {
  if (source == "-") return mbfl::Input::from_stream(std::cin, "stdin");
  const std::string& text = source.native();
  const auto first = text.find_first_not_of(" \t\r\n");
  std::error_code ignored;
  const bool is_json = first != std::string::npos && (text[first] == '[' || text[first] == '{') &&
                       !std::filesystem::exists(source, ignored);
  return is_json ? mbfl::Input::parse(text) : mbfl::Input::from_file(source);
}

Subject::Subject(const mbfl::Case& files, const Request& request)
    : program(mbfl::Program::from_file(files.program, request.entry, request.selection)),
      oracle(load_oracle(files, request, program)),
      input(load_input(files.input)) {}

}  // namespace cli
