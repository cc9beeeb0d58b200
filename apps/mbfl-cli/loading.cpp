#include "loading.hpp"

#include <chrono>
#include <iostream>

namespace cli {
namespace {

std::optional<mbfl::Oracle> load_oracle(const mbfl::Case& files, const Request& request, const mbfl::Program& program) {
  if (request.crash) return mbfl::Oracle::no_crash();
  if (!request.oracle_revision.empty()) return mbfl::Oracle::from_revision(program, request.oracle_revision);
  if (!request.oracle_command.empty()) return mbfl::Oracle::from_command(request.oracle_command);
  if (!request.check.empty()) return mbfl::Oracle::from_check(mbfl::Program::from_file(request.check));
  if (!request.expected.empty()) return mbfl::Oracle::expecting(request.expected, "--expect");
  if (request.oracle.empty() && !is_there(files.oracle)) return std::nullopt;
  return mbfl::Oracle::from_file(files.oracle, request.entry);
}

}  // namespace

bool is_there(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

mbfl::Case case_of(const Request& request) {
  mbfl::Case files = mbfl::Case::around(request.program);
  if (!request.oracle.empty()) files.oracle = request.oracle;
  if (!request.check.empty()) files.oracle = request.check;
  if (!request.input.empty()) files.input = request.input;
  if (!request.grammar.empty()) files.grammar = request.grammar;
  return files;
}

mbfl::Input load_input(const std::filesystem::path& source) {
  if (source == "-") return mbfl::Input::from_stream(std::cin, "stdin");
  const std::string& text = source.native();
  const auto first = text.find_first_not_of(" \t\r\n");
  const bool is_json = first != std::string::npos && (text[first] == '[' || text[first] == '{') && !is_there(source);
  return is_json ? mbfl::Input::parse(text) : mbfl::Input::from_file(source);
}

LoadedCase::LoadedCase(mbfl::Case case_files, const Request& request)
    : files(std::move(case_files)),
      program(mbfl::Program::from_file(files.program, request.entry, request.selection)),
      oracle(load_oracle(files, request, program)),
      options(request.options),
      has_named_input_(!request.input.empty()) {
  using enum mbfl::Grammar::Use;
  if (!request.no_grammar && (!request.grammar.empty() || is_there(files.grammar)))
    options.grammar = mbfl::Grammar::from_file(files.grammar, request.grammar_json ? all_arguments : argument);
}

const mbfl::Oracle& LoadedCase::required_oracle() const {
  if (oracle) return *oracle;
  throw mbfl::Error(
      files.oracle,
      "no such file; name an oracle with --oracle, --oracle-rev, --oracle-cmd, --check, --expect or --crash");
}

std::vector<mbfl::Input> LoadedCase::inputs() const {
  if (has_named_input_) return {load_input(files.input)};
  auto [passing, failing] = mbfl::read_inputs(files);
  failing.insert(failing.end(), passing.begin(), passing.end());
  return failing;
}

mbfl::Input LoadedCase::failing_input() {
  const mbfl::Oracle& judge = required_oracle();
  if (has_named_input_ || is_there(files.input)) return load_input(files.input);
  const auto start = std::chrono::steady_clock::now();
  mbfl::Options searching = options;
  searching.time_limit /= 2;
  try {
    mbfl::Input found = mbfl::find_failure(program, judge, inputs(), searching).input;
    options.time_limit -= std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return found;
  } catch (const mbfl::NoFailure& error) {
    throw mbfl::Error(files.input, std::string("no such file, and ") + error.what());
  }
}

}  // namespace cli
