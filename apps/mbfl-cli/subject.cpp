#include "subject.hpp"

namespace cli {

mbfl::Case case_of(const Request& request) {
  mbfl::Case files = mbfl::Case::around(request.program);
  if (!request.oracle.empty()) files.oracle = request.oracle;
  if (!request.input.empty()) files.input = request.input;
  return files;
}

mbfl::Input load_input(const std::filesystem::path& source) {
  const std::string& text = source.native();
  const auto first = text.find_first_not_of(" \t\r\n");
  std::error_code ignored;
  const bool is_json = first != std::string::npos && (text[first] == '[' || text[first] == '{') &&
                       !std::filesystem::exists(source, ignored);
  return is_json ? mbfl::Input::parse(text) : mbfl::Input::from_file(source);
}

Subject::Subject(const mbfl::Case& files, const std::string& entry)
    : program(mbfl::Program::from_file(files.program, entry)),
      oracle(mbfl::Oracle::from_file(files.oracle, entry)),
      input(load_input(files.input)) {}

}  // namespace cli
