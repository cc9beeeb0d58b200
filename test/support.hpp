#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <filesystem>
#include <mbfl/mbfl.hpp>
#include <string>

namespace mbfl::test {

inline std::string example(const std::string& file) { return MBFL_ROOT "/example/" + file; }

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// The message of the `Error` that `action` throws.
template <typename Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

/// What the first function of `source` gives for `input`.
std::string output_of(const std::string& source, const std::string& input = "[]",
                      EngineKind engine = EngineKind::duktape);

Result localize_example(const std::string& name, const Options& options = {});

/// `file:line` of each of the first lines of a JSON report's ranking.
std::vector<std::string> places_in(const std::string& report, std::size_t count = SIZE_MAX);

/// A temporary folder, gone with the object.
class Scratch {
 public:
  struct Outcome {
    int status;
    std::string out;
    std::string err;
  };

  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  void write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  void copy_example(const std::string& name) const;
  /// Runs a shell command in the folder, with `mbfl-cli` on the path.
  Outcome shell(const std::string& command) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace mbfl::test
