#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>

#include "manual.hpp"
#include "request.hpp"

namespace cli {
namespace {

constexpr const char* examples = R"(Examples:
  mbfl-cli localize example/csv.js                   find the faulty line, and the fix
  mbfl-cli suite -- npm test                         the same, from a project's failing tests
  mbfl-cli localize new.js --oracle old.js --input bad.json --patch fix.diff
  mbfl-cli localize src/index.js --entry parse --oracle-rev v1.4.0 --input '["1.5 GB"]'
  mbfl-cli run example/csv.js '[[["load", "a"]]]'    compare the program with the oracle
  mbfl-cli reduce example/csv.js                     shrink the failing input
  mbfl-cli score example                             rank the known faults of a folder

For NAME.js, the oracle is NAME.oracle.js and the input is NAME.input.json unless you name others.
Exit status: 0 done, 2 a wrong call or unusable input, 130 interrupted.)";

constexpr std::string_view example_heading = "Example:\n  ";
constexpr const char* oracle_group = "Oracles (one of)";

CLI::Validator number_from(double least, double most, const std::string& wanted) {
  const auto check = [=](const std::string& text) {
    double value = NAN;
    const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
    return fits ? std::string() : "expected " + wanted + ", not '" + text + "'";
  };
  return {check, ""};
}

mbfl::Shard shard_in(const std::string& text) {
  mbfl::Shard shard{0, 0};
  const char* end = text.data() + text.size();
  const char* slash = std::from_chars(text.data(), end, shard.number).ptr;
  if (slash == end || *slash != '/' || std::from_chars(slash + 1, end, shard.count).ptr != end || shard.number == 0 ||
      shard.number > shard.count)
    throw mbfl::Error("--shard", "expected K/N with K from 1 to N, as in 2/4, not '" + text + "'");
  return shard;
}

template <typename Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
  std::vector<std::string> names;
  for (const Item item : items) names.emplace_back(mbfl::name_of(item));
  return names;
}

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "mbfl " + std::string(mbfl::version()));
    app_.footer(examples);
    app_.require_subcommand(0, 1);
    add_ranking_commands();
    add_case_commands();
    add_generating_commands();
    add_infer_command();
    CLI::App& manual =
        add("manual", "Print the man page, or completions for a shell", nullptr, "source <(mbfl-cli manual bash)");
    add_choice(manual, "WHAT", manual_, {"man", "bash", "zsh"}, "man, bash or zsh")->type_name("")->required();
  }

  std::variant<Request, ExitStatus> parse(int argc, const char* const* argv) {
    try {
      app_.parse(take_test_command(argc, argv), argv);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() != 0) throw mbfl::Error(std::string(error.what()) + " (see --help)");
      app_.exit(error);
      return success;
    }
    if (!manual_.empty()) {
      std::cout << (manual_ == "man" ? man_page : manual_ == "bash" ? bash_completion : zsh_completion)(help());
      return success;
    }
    if (request_.command == nullptr) throw mbfl::Error("name a command, such as localize or suite (see --help)");
    if (request_.folder.empty() && request_.command == score_command) request_.folder = "example";
    if (request_.folder.empty() && request_.command == subjects_command) request_.folder = "example/subjects";
    if (request_.command == infer_command && request_.program.empty() == request_.test_command.empty())
      throw mbfl::Error("give infer either a program, or a test command after -- (see --help)");
    using enum mbfl::EngineKind;
    request_.options.engine = engine_ == "node" ? node : engine_ == "duktape" ? duktape : automatic;
    const auto given = [](const CLI::Option* option) {
      return option->count() > 0 && option->get_group() == oracle_group;
    };
    if (const auto oracles = app_.get_subcommands().front()->get_options(given); oracles.size() > 1)
      throw mbfl::Error(oracles[0]->get_name() + " and " + oracles[1]->get_name() + " are both oracles: give one");
    request_.options.technique = *mbfl::technique_named(technique_);
    request_.report.format = *mbfl::format_named(format_);
    request_.options.details = mbfl::needs_details(request_.report.format) || !request_.matrix.empty();
    if (!shard_.empty()) request_.options.shard = shard_in(shard_);
    return request_;
  }

 private:
  void add_ranking_commands() {
    auto& localize = add("localize", "Rank the lines of a program, and look for the fix", localize_command,
                         "mbfl-cli localize example/csv.js --patch fix.diff");
    add_case_options(localize);
    add_generator_options(localize);
    localize.add_flag("--explain", request_.options.explain, "Also name a rule that the failing runs break");
    add_search_options(localize);
    add_ranking_options(localize);
    auto* emit =
        localize.add_option("--emit-test", request_.emitted_test, "Write the reduced input as a node:test case")
            ->type_name("FILE");
    add_shard_option(localize)->excludes(emit);

    auto& suite = add("suite", "Rank the lines of a project from its own failing tests", suite_command,
                      "mbfl-cli suite -- npm test");
    suite.add_option("COMMAND", request_.test_command, "What runs the tests, after --")->type_name("")->required();
    suite.add_option("--test", request_.test_pattern, "Explain only the failing tests whose name matches")
        ->type_name("PATTERN");
    add_selection_options(suite);
    add_work_options(suite);
    add_search_options(suite);
    add_ranking_options(suite);
    add_shard_option(suite);

    auto& merge =
        add("merge", "Join the shards of a search into one ranking", merge_command, "mbfl-cli merge shard-*.json");
    merge.add_option("FILE", request_.shard_files, "What the runs with --shard wrote")->type_name("")->required();
    add_ranking_options(merge);
  }

  void add_case_commands() {
    auto& run = add_plain("run", "Run one input on the program and the oracle", run_command,
                          "mbfl-cli run example/csv.js --exit-code");
    auto* input_option = add_case_options(run);
    run.add_option("INPUT", request_.input, "The same as --input")->type_name("")->excludes(input_option);
    run.add_flag("--exit-code", request_.exit_code, "Exit with 1 if they disagree");

    auto& reduce = add_plain("reduce", "Shrink a failing input", reduce_command,
                             "mbfl-cli reduce example/csv.js --output small.json");
    add_case_options(reduce);
    add_generator_options(reduce);

    auto& score = add_plain("score", "Localize every case in a folder, and score the ranks", score_command,
                            "mbfl-cli score example --technique muse");
    score.add_option("DIR", request_.folder, "The folder (example)")->type_name("");
    add_engine_options(score);
    add_generator_switches(score);
    add_search_options(score);

    auto& mutants = add_plain("mutants", "List locations and their mutants, or show one", mutants_command,
                              "mbfl-cli mutants example/csv.js --show ID");
    add_program_options(mutants);
    auto* show = mutants.add_option("--show", request_.mutant_id, "Show that mutant as a diff")->type_name("ID");
    mutants.add_option("ID", request_.mutant_id, "The same as --show")->type_name("")->excludes(show);
    mutants.add_flag("--wide", request_.wide, "List the mutants of all operators, not just the classic ones");
  }

  void add_generating_commands() {
    auto& fuzz = add_plain("fuzz", "Make inputs from a grammar, each with its verdict", fuzz_command,
                           "mbfl-cli fuzz example/subjects/calculator.js --count 10");
    fuzz.remove_option(add_case_options(fuzz));
    add_grammar_options(fuzz);
    add_count_option(fuzz, "How many inputs (enough to use every alternative, and at least 20)");

    auto& explore = add_plain("explore", "Make an input for each path, with a solver", explore_command,
                              "mbfl-cli explore example/pipelines/gradebook.js");
    add_case_options(explore);
    add_grammar_options(explore);
    add_count_option(explore, "How many paths (until new branches stop coming)");

    auto& subjects = add_plain("subjects", "List a folder's benchmark subjects, or give them as JSON", subjects_command,
                               "mbfl-cli subjects --name middle --format json");
    subjects.add_option("DIR", request_.folder, "The folder (example/subjects)")->type_name("");
    subjects.add_option("--name", request_.subject, "Only this subject")->type_name("NAME");
  }

  void add_infer_command() {
    auto& infer = add_plain("infer", "Infer likely preconditions, postconditions and invariants", infer_command,
                            "mbfl-cli infer example/specs/sortedlist.js --function insert");
    add_program_options(infer);
    infer.get_option("PROGRAM")->required(false)->description("The JavaScript file; or put a test command after --");
    infer.get_option("--output")->description("Write the conditions there, as a module of runtime checks");
    add_grammar_options(infer);
    infer.add_option("--function", request_.inference.functions, "Only this function; may be repeated")
        ->type_name("NAME")
        ->allow_extra_args(false);
    infer.add_option("--top", request_.inference.conditions_per_function, "How many conditions a function (10)")
        ->type_name("N")
        ->check(number_from(1, 1000, "a number from 1 to 1000"));
  }

  /// For `infer`, what follows `--` is a test command. Returns how many arguments are left to parse.
  int take_test_command(int argc, const char* const* argv) {
    const auto* dashes = std::find(argv, argv + argc, std::string_view("--"));
    if (argc < 2 || argv[1] != std::string_view("infer") || dashes == argv + argc) return argc;
    request_.test_command.assign(dashes + 1, argv + argc);
    return static_cast<int>(dashes - argv);
  }

  void add_count_option(CLI::App& app, const char* description) {
    app.add_option("--count", request_.count, description)
        ->type_name("N")
        ->check(number_from(1, 1e6, "a number from 1 to 1000000"));
  }

  void add_grammar_options(CLI::App& app) {
    app.add_option("--grammar", request_.grammar, "The grammar of valid inputs (NAME.grammar.json)")->type_name("FILE");
    app.add_flag("--grammar-json", request_.grammar_json, "It derives the JSON of all arguments, not one string");
  }

  void add_generator_switches(CLI::App& app) {
    app.add_flag("--no-grammar", request_.no_grammar, "Do not keep to NAME.grammar.json");
    app.add_flag_callback(
        "--no-solver", [this] { request_.options.solver = false; }, "Do not ask the solver for inputs");
  }

  void add_generator_options(CLI::App& app) {
    add_grammar_options(app);
    add_generator_switches(app);
  }

  CLI::App& add(const char* name, const char* summary, decltype(Request::command) command, const std::string& example) {
    CLI::App& app = *app_.add_subcommand(name, summary);
    app.footer(std::string(example_heading) + example);
    app.callback([this, command] { request_.command = command; });
    return app;
  }

  /// A command whose report is no ranking.
  CLI::App& add_plain(const char* name, const char* summary, decltype(Request::command) command,
                      const std::string& example) {
    CLI::App& app = add(name, summary, command, example);
    add_output_options(app, {mbfl::Format::text, mbfl::Format::json});
    return app;
  }

  CLI::Option* add_choice(CLI::App& app, const char* name, std::string& value, const std::vector<std::string>& choices,
                          std::string description = {}) {
    if (description.empty()) description = CLI::detail::join(choices, ", ") + " (" + value + ")";
    CLI::Option* option =
        app.add_option(name, value, description)->type_name("NAME")->check(CLI::IsMember(choices).description(""));
    choices_[option] = choices;
    return option;
  }

  void add_output_options(CLI::App& app, const std::vector<mbfl::Format>& formats) {
    add_choice(app, "--format", format_, names_of(formats));
    app.add_option("--output", request_.output, "Write the report there instead of to stdout")->type_name("FILE");
  }

  void add_ranking_options(CLI::App& app) {
    add_output_options(app, mbfl::all_formats());
    app.add_option("--top", request_.report.top, "How many lines to show (10)")
        ->type_name("N")
        ->check(number_from(1, 1e9, "a number from 1"));
    app.add_option("--patch", request_.patch, "Write the best repair as a diff for git apply")->type_name("FILE");
    app.add_option("--matrix", request_.matrix, "Write coverage and kills as CSV")->type_name("FILE");
  }

  CLI::Option* add_shard_option(CLI::App& app) {
    return app.add_option("--shard", shard_, "Do that part of a thorough search, and write its evidence for merge")
        ->type_name("K/N")
        ->excludes("--patch", "--matrix");
  }

  void add_work_options(CLI::App& app) {
    app.add_option("--jobs", request_.options.jobs, "Threads to use (one a core)")
        ->type_name("N")
        ->check(number_from(1, 256, "a number from 1 to 256"));
    app.add_option("--seed", request_.options.seed, "Seed for generated inputs (1)")
        ->type_name("N")
        ->check(number_from(0, 1.8e19, "a number from 0"));
    app.add_option("--time-limit", request_.options.time_limit, "Give the best answer so far after this long (30)")
        ->type_name("SECONDS")
        ->check(number_from(1e-9, 1e9, "a positive number of seconds"));
  }

  void add_engine_options(CLI::App& app) {
    app.add_option("--entry", request_.entry,
                   "The export or function to call (the default export, or the first function)")
        ->type_name("NAME");
    add_choice(app, "--engine", engine_, {"auto", "duktape", "node"});
    add_work_options(app);
  }

  void add_selection_options(CLI::App& app) {
    app.add_option("--include", request_.selection.include, "Mutate only these files; may be repeated")
        ->type_name("GLOB")
        ->allow_extra_args(false);
    app.add_option("--exclude", request_.selection.exclude, "Do not mutate these files; may be repeated")
        ->type_name("GLOB")
        ->allow_extra_args(false);
  }

  CLI::Option* add_program_options(CLI::App& app) {
    app.add_option("PROGRAM", request_.program, "The JavaScript file")->type_name("")->required();
    add_selection_options(app);
    add_engine_options(app);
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
    add_choice(app, "--technique", technique_, names_of(mbfl::all_techniques()));
    app.add_flag("--thorough", request_.options.thorough, "Keep searching after the top of the ranking is settled");
  }

  std::vector<CommandHelp> help() {
    std::vector<CommandHelp> commands;
    for (const CLI::App* app : app_.get_subcommands({})) {
      CommandHelp command{
          app->get_name(), app->get_description(), app->get_footer().substr(example_heading.size()), {}};
      for (const CLI::Option* option : app->get_options()) {
        if (option == app->get_help_ptr()) continue;
        command.options.push_back({option->get_name(), option->get_type_size() == 0 ? "" : option->get_type_name(),
                                   option->get_description(), choices_[option]});
      }
      commands.push_back(std::move(command));
    }
    return commands;
  }

  CLI::App app_{"Finds the faulty line of a JavaScript program, by mutation.", "mbfl-cli"};
  Request request_;
  std::map<const CLI::Option*, std::vector<std::string>> choices_;
  std::string technique_ = "combined";
  std::string format_ = "text";
  std::string engine_ = "auto";
  std::string shard_;
  std::string manual_;
};

}  // namespace

std::variant<Request, ExitStatus> parse_arguments(int argc, const char* const* argv) {
  return Parser().parse(argc, argv);
}

}  // namespace cli
