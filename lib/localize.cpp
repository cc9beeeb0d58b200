#include "localize.hpp"

#include "infer/broken_rule.hpp"
#include "mbfl/error.hpp"
#include "report/dossier.hpp"
#include "search/gather.hpp"
#include "shard/shard_file.hpp"
#include "value/json.hpp"

#include <fmt/format.h>

namespace mbfl {
namespace {

void require_failure(const Test& test, const Input& input) {
  if (!test.fails()) {
    const bool is_brief = test.expected.size() < 120 && test.expected.find('\n') == std::string::npos;
    const std::string gives = is_brief ? "gives " + test.expected : "gives a result";
    throw Error(input.name(), "the input does not fail: the program " +
                                  (test.standard == Standard::no_crash       ? gives + " without a crash"
                                   : test.standard == Standard::passes_check ? gives + ", which passes the check"
                                   : is_brief ? "and the oracle both give " + test.expected
                                              : "and the oracle agree on it"));
  }
  if (test.expected == timeout_output)
    throw Error(input.name(), "the oracle times out on this input, so there is no right output to aim at");
}

Comparison comparison_of(const Test& test, const Input& origin, std::vector<std::string> notes = {}) {
  return {Input::parse(to_json(test.input), origin.name()), test.actual.output, test.expected, std::move(notes)};
}

std::vector<std::string> notes_of(const Inquiry& inquiry) {
  std::vector<std::string> notes = inquiry.setting.notes;
  if (const std::string& file = inquiry.pool.reported().actual.unread_file; !file.empty())
    notes.push_back(file + " is loaded by a computed name, so it is not ranked, and is always read from the disk");
  if (const double seconds = inquiry.judge.seconds_per_answer(); seconds > 0.02 && inquiry.setting.deadline.has_cut())
    notes.push_back(fmt::format(
        "the oracle is slow: at {:.2f} s an answer, there was time for few tests; raise --time-limit", seconds));
  return notes;
}

Result frame_of(const Inquiry& inquiry, const Input& failing) {
  Setting& setting = inquiry.setting;
  const Tests& tests = inquiry.pool.tests();
  Result frame;
  frame.technique = setting.options.technique;
  frame.completion = setting.timeline.completion();
  frame.reported = comparison_of(inquiry.pool.reported(), failing);
  frame.reduced = comparison_of(inquiry.pool.reduced(), failing);
  frame.stats = setting.timeline.finish(setting.effort, std::ssize(tests), std::ranges::count_if(tests, &Test::fails));
  frame.engine = setting.engine.kind;
  frame.notes = notes_of(inquiry);
  return frame;
}

}  // namespace

Result localize_with(const Parts& parts, const Program& program, const Oracle& oracle, const Input& failing,
                     const Options& options) {
  require_valid_shard(options);
  Setting setting(authority_of(oracle), options, parts);
  Inquiry inquiry = open_inquiry(program, failing, setting);
  require_failure(inquiry.pool.reported(), failing);
  if (inquiry.code.locations().empty())
    throw Error(inquiry.code.main_file().name(), 1,
                inquiry.code.ranked_files().empty() ? "--include and --exclude leave no file to rank"
                                                    : "the program has no statement to rank");

  gather_evidence(inquiry);
  const Dossier dossier{inquiry.code, inquiry.evidence, frame_of(inquiry, failing)};
  Result result = conclude(dossier);
  if (options.shard) result.shard = shard_text(dossier, *options.shard);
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
  require_failure(inquiry.pool.reported(), failing);
  setting.timeline.enter(phase::reduce);
  inquiry.pool.reduce(true, 2, 1);
  return comparison_of(inquiry.pool.reduced(), failing, notes_of(inquiry));
}

Comparison compare(const Program& program, const Oracle& oracle, const Input& input, const Options& options) {
  Setting setting(authority_of(oracle), options);
  const Inquiry inquiry = open_inquiry(program, input, setting);
  return comparison_of(inquiry.pool.reported(), input, notes_of(inquiry));
}

}  // namespace mbfl
