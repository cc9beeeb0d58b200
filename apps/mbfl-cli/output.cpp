#include "output.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>

#include "loading.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_read_by(const Request& request) {
  std::vector<fs::path> read(request.shard_files.begin(), request.shard_files.end());
  std::vector<mbfl::Case> cases;
  if (!request.program.empty()) cases = {case_of(request)};
  if (!request.folder.empty()) cases = mbfl::find_cases(request.folder);
  for (const mbfl::Case& files : cases)
    read.insert(read.end(), {files.program, files.oracle, files.input, files.fault, files.grammar, files.inputs});
  return read;
}

/// Any code may be part of what we are looking at.
bool is_users_code(const fs::path& path) {
  const std::string extension = path.extension();
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return false;
  const std::set<std::string> of_code = {".js", ".cjs", ".mjs", ".jsx", ".ts", ".cts", ".mts", ".tsx"};
  if (!of_code.contains(extension)) return path.filename() == "package.json";
  std::string first_line;
  return std::getline(std::ifstream(path), first_line) && !first_line.starts_with("// Written by mbfl.");
}

void check_destination(const fs::path& path, const Request& request) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw mbfl::Error(path.string(), "cannot write: it is a folder");
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), ignored))
    throw mbfl::Error(path.string(), "cannot write: no such folder");
  for (const fs::path& read : files_read_by(request)) {
    if (fs::equivalent(path, read, ignored))
      throw mbfl::Error(path.string(), "will not write over a file that this command reads");
  }
  if (is_users_code(path)) throw mbfl::Error(path.string(), "will not write over code that mbfl did not write");
}

std::error_code write_all(const fs::path& path, const std::string& text) {
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  return file ? std::error_code() : std::error_code(errno, std::generic_category());
}

}  // namespace

void check_destinations(const Request& request) {
  std::set<fs::path> seen;
  for (const std::string& path : {request.output, request.patch, request.matrix, request.emitted_test}) {
    if (path.empty()) continue;
    check_destination(path, request);
    if (!seen.insert(fs::absolute(path).lexically_normal()).second)
      throw mbfl::Error(path, "two options name the same file to write");
  }
}

void write_file(const std::string& path, const std::string& text) {
  std::error_code error;
  if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
    error = write_all(path, text);  // A pipe or a device, which cannot be replaced.
  } else {
    const fs::path target = fs::weakly_canonical(path, error);
    const fs::path draft = target.string() + ".mbfl-" + std::to_string(getpid());
    if (!error) error = write_all(draft, text);
    if (!error) fs::rename(draft, target, error);
    std::error_code ignored;
    fs::remove(draft, ignored);
  }
  if (error) throw mbfl::Error(path, "cannot write: " + error.message());
}

void print_notes(const Request& request, const std::vector<std::string>& notes) {
  if (request.report.format != mbfl::Format::text) return;
  for (const std::string& note : notes) std::cerr << "mbfl-cli: " << mbfl::printable(note) << '\n';
}

void deliver(const Request& request, const std::string& text) {
  if (!request.output.empty()) return write_file(request.output, text);
  if (!(std::cout << text << std::flush))
    throw mbfl::Error("stdout", "cannot write: " + std::generic_category().message(errno));
}

}  // namespace cli
