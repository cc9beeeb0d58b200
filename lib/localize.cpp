#include "localize.hpp"

#include "mbfl/error.hpp"
#include "report/explain.hpp"
#include "search/gather.hpp"
#include "value/json.hpp"

namespace mbfl {
namespace {

Inquiry open_inquiry(const Program& program, const Input& input, Setting& setting) {
  try {
    setting.timeline.enter(phase::start);
    return {codebase_of(program), parse_json(input.json(), input.name()), setting};
  } catch (const Interrupted&) {
    if (setting.deadline.cancelled()) throw Cancelled();
    throw Error(input.name(), "the time limit passed before this input had been run once");
  }
}

void require_failure(const Test& test, const Input& input) {
  if (!test.fails()) {
    const bool is_brief = test.expected.size() < 120 && test.expected.find('\n') == std::string::npos;
    throw Error(input.name(), "the input does not fail: the program and the oracle " +
                                  (is_brief ? "both give " + test.expected : "agree on it"));
  }
  if (test.expected == timeout_output)
    throw Error(input.name(), "the oracle times out on this input, so there is no right output to aim at");
}

Comparison comparison_of(const Test& test, const Input& origin) {
  return {Input::parse(to_json(test.input), origin.name()), test.actual.output, test.expected};
}

Stats stats_of(const Inquiry& inquiry) {
  const Effort& effort = inquiry.setting.effort;
  const Tests& tests = inquiry.pool.tests();
  const auto failing = std::ranges::count_if(tests, [](const auto& test) { return test->fails(); });
  return {effort.mutants,
          effort.invalid,
          std::ssize(tests),
          failing,
          effort.pairs,
          effort.runs,
          effort.timeouts,
          inquiry.setting.deadline.elapsed(),
          inquiry.setting.timeline.finish()};
}

}  // namespace

Result localize_with(const Parts& parts, const Program& program, const Oracle& oracle, const Input& failing,
                     const Options& options) {
  Setting setting(authority_of(oracle), options, parts);
  Inquiry inquiry = open_inquiry(program, failing, setting);
  require_failure(inquiry.pool.reported(), failing);
  if (inquiry.code.locations().empty())
    throw Error(inquiry.code.main_file().name(), 1, "the program has no statement to rank");

  Result result;
  result.technique = options.technique;
  result.completion = gather_evidence(inquiry);
  explain(inquiry.code, inquiry.evidence, rank(inquiry.evidence, options.technique), result);
  result.reported = comparison_of(inquiry.pool.reported(), failing);
  result.reduced = comparison_of(inquiry.pool.reduced(), failing);
  result.stats = stats_of(inquiry);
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
  return comparison_of(inquiry.pool.reduced(), failing);
}

Comparison compare(const Program& program, const Oracle& oracle, const Input& input, const Options& options) {
  Setting setting(authority_of(oracle), options);
  return comparison_of(open_inquiry(program, input, setting).pool.reported(), input);
}

}  // namespace mbfl
