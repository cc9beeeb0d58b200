#pragma once

#include <CLI/CLI.hpp>
#include <map>

#include "request.hpp"

namespace cli {

/// `wanted` ends the sentence "expected".
CLI::Validator number_from(double least, double most, const std::string& wanted);

/// The options that several commands take. They write to one request.
class SharedOptions {
 public:
  /// The request must outlive it.
  explicit SharedOptions(Request& request) : request_(request) {}

  void add_count_option(CLI::App& app, const char* description);
  void add_grammar_options(CLI::App& app);
  void add_grammar_flags(CLI::App& app);
  void add_solver_flag(CLI::App& app);
  void add_generator_options(CLI::App& app);
  CLI::Option* add_choice(CLI::App& app, const char* name, std::string& value, const std::vector<std::string>& choices,
                          std::string description = {});
  void add_output_options(CLI::App& app, const std::vector<std::string>& formats);
  void add_ranking_options(CLI::App& app);
  CLI::Option* add_shard_options(CLI::App& app);
  void add_work_options(CLI::App& app);
  void add_engine_options(CLI::App& app);
  void add_selection_options(CLI::App& app);
  void add_isolation_options(CLI::App& app);
  CLI::Option* add_program_options(CLI::App& app);
  CLI::Option* add_case_options(CLI::App& app);
  /// A second operand that stands for `input`.
  void add_input_operand(CLI::App& app, CLI::Option* input);
  void add_search_options(CLI::App& app);

  /// After parsing: completes the request. Throws `mbfl::Error` if the options of `command` contradict each other.
  void finish(const CLI::App& command);
  /// Empty if it takes any value.
  const std::vector<std::string>& choices_of(const CLI::Option& option) { return choices_[&option]; }

 private:
  Request& request_;
  std::map<const CLI::Option*, std::vector<std::string>> choices_;
  std::string engine_ = "auto";
  std::string shard_;
};

}  // namespace cli
