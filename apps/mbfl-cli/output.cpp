#include "output.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "subject.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

std::vector<mbfl::Case> cases_read_by(const Request& request) {
  return request.program.empty() ? mbfl::find_cases(request.folder) : std::vector{case_of(request)};
}

void check_destination(const fs::path& path, const Request& request) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw mbfl::Error(path.string(), "cannot write: it is a folder");
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), ignored))
    throw mbfl::Error(path.string(), "cannot write: no such folder");
  for (const mbfl::Case& files : cases_read_by(request)) {
    for (const fs::path& read : {files.program, files.oracle, files.input, files.fault}) {
      if (fs::equivalent(path, read, ignored))
        throw mbfl::Error(path.string(), "will not write over a file that this command reads");
    }
  }
}

std::error_code write_all(const fs::path& path, const std::string& text) {
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  return file ? std::error_code() : std::error_code(errno, std::generic_category());
}

}  // namespace

void check_destinations(const Request& request) {
  for (const std::string& path : {request.output, request.patch}) {
    if (!path.empty()) check_destination(path, request);
  }
  if (!request.patch.empty() &&
      fs::path(request.patch).lexically_normal() == fs::path(request.output).lexically_normal()) {
    throw mbfl::Error(request.patch, "--output and --patch name the same file");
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
