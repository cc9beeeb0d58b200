#include "api/localize.hpp"

#include "base/json.hpp"
#include "infer/broken_rule.hpp"
#include "mbfl/error.hpp"
#include "report/dossier.hpp"
#include "report/shard/shard_file.hpp"
#include "search/gather.hpp"

#include <fmt/format.h>

namespace mbfl {
namespace {

/// For an input that passes.
std::string account_of(const Test& test) {
  const bool is_brief = test.expected.size() < 120 && test.expected.find('\n') == std::string::npos;
  const std::string gives = is_brief ? "gives " + test.expected : "gives a result";
  if (test.standard == Standard::no_crash) return "the program " + gives + " without a crash";
  if (test.standard == Standard::passes_check) return "the program " + gives + ", which passes the check";
  if (!is_brief) return "the program and the oracle agree on it";
  return "the program and the oracle both give " + test.expected +
         (test.expected == "undefined" ? "; only the result is compared, not changes to the arguments" : "");
}

void require_failure(const Inquiry& inquiry, const Input& input) {
  const Test& test = inquiry.pool.reported();
  if (!test.fails()) {
    const bool has_guessed = inquiry.code.entry().empty() && inquiry.code.declares_several_functions();
    throw Error(input.name(), "the input does not fail: " + account_of(test) +
                                  (has_guessed ? " (if the wrong function is called, name one with --entry)" : ""));
  }
  if (test.expected == timeout_output)
    throw Error(input.name(), "the oracle times out on this input, so there is no right output to aim at");
}

Comparison comparison_of(const Test& test, const Input& origin, std::vector<std::string> notes = {}) {
  return {Input::parse(to_json(test.input), origin.name()), test.actual.output, test.expected, std::move(notes)};
}

void add_notes(const Inquiry& inquiry) {
  Setting& setting = inquiry.setting;
  if (const std::string& file = inquiry.pool.reported().actual.unread_file; !file.empty())
    setting.notes.push_back(
        file + " is loaded by a computed name or is too large, so it is not ranked, and is always read from the disk");
  for (const Module& module : inquiry.code.modules()) {
    const auto lines = setting.oracle.changed_lines.find(module.path);
    if (!module.is_ranked() && lines != setting.oracle.changed_lines.end() && !lines->second.empty())
      setting.notes.push_back(module.file->name() + " has changed since the revision too, but is not ranked");
  }
  if (inquiry.pool.reported().actual.ended_while_loading)
    setting.notes.emplace_back("the program fails while it loads, before its entry point is called");
  const Tests& tests = inquiry.pool.tests();
  if (setting.oracle.check() != nullptr && !inquiry.evidence.lines.empty() && std::ranges::all_of(tests, &Test::fails))
    setting.notes.emplace_back("the check never returned true; for a right result it must, or no repair can pass");
  if (const double seconds = inquiry.judge.seconds_per_answer(); seconds > 0.02 && setting.deadline.has_cut())
    setting.notes.push_back(fmt::format(
        "the oracle is slow: at {:.2f} s an answer, there was time for few tests; raise --time-limit", seconds));
}

Result frame_of(const Inquiry& inquiry, const Input& failing) {
  const Tests& tests = inquiry.pool.tests();
  Result frame = inquiry.setting.finish(std::ssize(tests), std::ranges::count_if(tests, &Test::fails));
  frame.reported = comparison_of(inquiry.pool.reported(), failing);
  frame.reduced = comparison_of(inquiry.pool.reduced(), failing);
  frame.engine = inquiry.setting.engine.kind;
  return frame;
}

}  // namespace

Result localize_with(const Parts& parts, const Program& program, const Oracle& oracle, const Input& failing,
                     const Options& options) {
  Setting setting(authority_of(oracle), options, parts);
  Inquiry inquiry = open_inquiry(program, failing, setting);
  require_failure(inquiry, failing);
  if (inquiry.code.locations().empty())
    throw Error(inquiry.code.main_file().name(), 1,
                inquiry.code.ranked_files().empty() ? "--include and --exclude leave no file to rank"
                                                    : "the program has no statement to rank");

  gather_evidence(inquiry);
  add_notes(inquiry);
  const Dossier dossier{inquiry.code, inquiry.evidence, frame_of(inquiry, failing)};
  Result result = conclude(dossier);
  if (options.shard) result.shard_file = shard_text(dossier, *options.shard);
  if (options.explain) inference::find_broken_rule(inquiry, result);
  if (options.details) {
    gather_details(inquiry);
    result.details = details_of(result, dossier);
  }
  return result;
}

Result localize(const Program& program, const Oracle& oracle, const Input& failing, const Options& options) {
  return localize_with({}, program, oracle, failing, options);
}

Comparison reduce(const Program& program, const Oracle& oracle, const Input& failing, const Options& options) {
  Setting setting(authority_of(oracle), options);
  Inquiry inquiry = open_inquiry(program, failing, setting);
  require_failure(inquiry, failing);
  setting.timeline.enter(phase::reduce);
  inquiry.pool.reduce(Reduction::exhaustive, 1);
  add_notes(inquiry);
  return comparison_of(inquiry.pool.reduced(), failing, setting.closing_notes());
}

Comparison compare(const Program& program, const Oracle& oracle, const Input& input, const Options& options) {
  Setting setting(authority_of(oracle), options);
  const Inquiry inquiry = open_inquiry(program, input, setting);
  add_notes(inquiry);
  return comparison_of(inquiry.pool.reported(), input, setting.notes);
}

}  // namespace mbfl
