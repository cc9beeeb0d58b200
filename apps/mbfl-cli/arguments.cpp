#include <CLI/CLI.hpp>
#include <cmath>

#include "request.hpp"

namespace cli {
namespace {

constexpr const char* examples = R"(Examples:
  mbfl-cli localize example/csv.js                   find the faulty line, and the fix
  mbfl-cli localize new.js --oracle old.js --input bad.json --patch fix.diff
  mbfl-cli localize src/index.js --entry parse --oracle-rev v1.4.0 --input '["1.5 GB"]'
  mbfl-cli run example/csv.js '[[["load", "a"]]]'    compare the program with the oracle
  mbfl-cli reduce example/csv.js                     shrink the failing input
  mbfl-cli score example                             rank the known faults of a folder

For NAME.js, the oracle is NAME.oracle.js and the input is NAME.input.json unless you name others.
Exit status: 0 done, 2 a wrong call or unusable input, 130 interrupted.)";

constexpr const char* oracle_group = "Oracles (one of)";

CLI::Validator number_from(double least, double most, const std::string& wanted) {
  const auto check = [=](const std::string& text) {
    double value = NAN;
    const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
    return fits ? std::string() : "expected " + wanted + ", not '" + text + "'";
  };
  return {check, ""};
}

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "mbfl " + std::string(mbfl::version()));
    app_.footer(examples);
    app_.require_subcommand(0, 1);

    auto& localize = add("localize", "Rank the lines of a program, and look for the fix", localize_command,
                         "mbfl-cli localize example/csv.js --patch fix.diff");
    add_case_options(localize);
    add_search_options(localize);
    localize.add_option("--top", request_.report.top, "How many lines to show (10)")
        ->type_name("N")
        ->check(number_from(1, 1e9, "a number from 1"));
    localize.add_option("--patch", request_.patch, "Write the best repair as a diff for `git apply`")
        ->type_name("FILE");

    auto& run = add("run", "Run one input on the program and the oracle", run_command,
                    "mbfl-cli run example/csv.js --exit-code");
    auto* input_option = add_case_options(run);
    run.add_option("INPUT", request_.input, "The same as --input")->type_name("")->excludes(input_option);
    run.add_flag("--exit-code", request_.exit_code, "Exit with 1 if they disagree");

    add_case_options(
        add("reduce", "Shrink a failing input", reduce_command, "mbfl-cli reduce example/csv.js --output small.json"));

    auto& score = add("score", "Localize every case in a folder, and score the ranks", score_command,
                      "mbfl-cli score example --technique muse");
    score.add_option("DIR", request_.folder, "The folder (example)")->type_name("");
    add_search_options(score);

    auto& mutants = add("mutants", "List locations and their mutants, or show one", mutants_command,
                        "mbfl-cli mutants example/csv.js --show ID");
    add_program_options(mutants);
    auto* show = mutants.add_option("--show", request_.mutant_id, "Show that mutant as a diff")->type_name("ID");
    mutants.add_option("ID", request_.mutant_id, "The same as --show")->type_name("")->excludes(show);
    mutants.add_flag("--wide", request_.wide, "List the mutants of all operators, not just the classic ones");
  }

  std::variant<Request, ExitStatus> parse(int argc, const char* const* argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() != 0) throw mbfl::Error(std::string(error.what()) + " (see --help)");
      app_.exit(error);
      return success;
    }
    if (request_.command == nullptr)
      throw mbfl::Error("name a command: localize, run, reduce, score or mutants (see --help)");
    using enum mbfl::EngineKind;
    request_.options.engine = engine_ == "node" ? node : engine_ == "duktape" ? duktape : automatic;
    const auto given = [](const CLI::Option* option) {
      return option->count() > 0 && option->get_group() == oracle_group;
    };
    if (const auto oracles = app_.get_subcommands().front()->get_options(given); oracles.size() > 1)
      throw mbfl::Error(oracles[0]->get_name() + " and " + oracles[1]->get_name() + " are both oracles: give one");
    request_.options.technique = *mbfl::technique_named(technique_);
    request_.report.format = format_ == "json" ? mbfl::Format::json : mbfl::Format::text;
    return request_;
  }

 private:
  CLI::App& add(const char* name, const char* summary, decltype(Request::command) command, const std::string& example) {
    CLI::App& app = *app_.add_subcommand(name, summary);
    app.footer("Example:\n  " + example);
    app.callback([this, command] { request_.command = command; });
    app.add_option("--format", format_, "text (the default) or json")
        ->type_name("NAME")
        ->check(one_of({"text", "json"}));
    app.add_option("--output", request_.output, "Write the report there instead of to stdout")->type_name("FILE");
    app.add_option("--entry", request_.entry,
                   "The export or function to call (the default export, or the first function)")
        ->type_name("NAME");
    app.add_option("--engine", engine_, "auto (the default), duktape or node")
        ->type_name("NAME")
        ->check(one_of({"auto", "duktape", "node"}));
    app.add_option("--jobs", request_.options.jobs, "Threads to use (one a core)")
        ->type_name("N")
        ->check(number_from(1, 256, "a number from 1 to 256"));
    app.add_option("--seed", request_.options.seed, "Seed for generated inputs (1)")
        ->type_name("N")
        ->check(number_from(0, 1.8e19, "a number from 0"));
    app.add_option("--time-limit", request_.options.time_limit, "Give the best answer so far after this long (30)")
        ->type_name("SECONDS")
        ->check(number_from(1e-9, 1e9, "a positive number of seconds"));
    return app;
  }

  CLI::Option* add_program_options(CLI::App& app) {
    app.add_option("PROGRAM", request_.program, "The JavaScript file")->type_name("")->required();
    app.add_option("--include", request_.selection.include, "Mutate only these files; may be repeated")
        ->type_name("GLOB")
        ->allow_extra_args(false);
    app.add_option("--exclude", request_.selection.exclude, "Do not mutate these files; may be repeated")
        ->type_name("GLOB")
        ->allow_extra_args(false);
    return app
        .add_option("--input", request_.input,
                    "A JSON array of arguments, a file with one, or - for stdin (NAME.input.json)")
        ->type_name("FILE");
  }

  CLI::Option* add_case_options(CLI::App& app) {
    const std::array oracles = {
        app.add_option("--oracle", request_.oracle, "The correct program (NAME.oracle.js)")->type_name("FILE"),
        app.add_option("--oracle-rev", request_.oracle_revision, "The same program at a git revision")
            ->type_name("REV"),
        app.add_option("--oracle-cmd", request_.oracle_command, "A command that answers a line of JSON with one")
            ->type_name("COMMAND"),
        app.add_option("--check", request_.check, "A function of the arguments and the result that says if it is right")
            ->type_name("FILE"),
        app.add_option("--expect", request_.expected, "The right result for this input")->type_name("JSON"),
        app.add_flag("--crash", request_.crash, "An engine error or a hang is the failure"),
    };
    for (CLI::Option* oracle : oracles) oracle->group(oracle_group);
    return add_program_options(app);
  }

  void add_search_options(CLI::App& app) {
    std::vector<std::string> names;
    for (const auto technique : mbfl::all_techniques()) names.emplace_back(mbfl::name_of(technique));
    app.add_option("--technique", technique_, CLI::detail::join(names, ", "))->type_name("NAME")->check(one_of(names));
    app.add_flag("--thorough", request_.options.thorough, "Keep searching after the top of the ranking is settled");
  }

  static CLI::Validator one_of(const std::vector<std::string>& names) { return CLI::IsMember(names).description(""); }

  CLI::App app_{"Finds the faulty line of a JavaScript program, by mutation.", "mbfl-cli"};
  Request request_;
  std::string technique_ = "combined";
  std::string format_ = "text";
  std::string engine_ = "auto";
};

}  // namespace

std::variant<Request, ExitStatus> parse_arguments(int argc, const char* const* argv) {
  return Parser().parse(argc, argv);
}

}  // namespace cli
