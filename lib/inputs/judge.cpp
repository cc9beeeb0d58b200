#include "inputs/judge.hpp"

#include "mbfl/error.hpp"
#include "value/hash.hpp"
#include "value/json.hpp"

namespace mbfl {
namespace {

/// A program hangs on an input of ours if it takes this many times what the oracle is allowed.
constexpr Steps hang_factor = 3;

bool is_runaway(const Run& run) { return run.ending == Ending::timeout || run.ending == Ending::overflowed; }

Steps limit_for_hangs(std::size_t input_size) { return 3000 + 30 * static_cast<Steps>(input_size); }

}  // namespace

Test Judge::run_program(Value input, Steps limit, std::size_t worker) {
  Test test;
  Coverage coverage;
  test.actual = program_.session(worker).run(input, limit, &coverage);
  const std::string json = to_json(input);
  test.input = std::move(input);
  test.size = json.size();
  test.hash = hash_text(json);
  test.limit = is_runaway(test.actual) ? std::min(limit, limit_for_hangs(test.size)) : 1000 + 6 * test.actual.steps;
  test.hits.reserve(coverage.hits.size());
  for (const std::uint32_t hits : coverage.hits) test.hits.push_back(static_cast<std::uint8_t>(std::min(hits, 255U)));
  test.features = std::move(coverage.features);
  return test;
}

std::string Judge::ask_oracle(const Value& input, Steps limit, std::size_t worker) {
  if (!callers_[worker]) callers_[worker] = oracle_.open(program_.deadline());
  return callers_[worker](input, limit);
}

std::shared_ptr<const Test> Judge::judge_reported(const Value& input) {
  Test test;
  std::string expected;
  program_.workers().for_each(2, [&](std::size_t side, std::size_t worker) {
    if (side == 0) test = run_program(input, full_step_limit, worker);
    if (side == 1) expected = ask_oracle(input, full_step_limit, worker);
  });
  if (test.actual.ending == Ending::unsupported) {
    throw Error(program_.code().main_file().name(), test.actual.error_line, test.actual.output);
  }
  test.expected = std::move(expected);
  hangs_ = is_runaway(test.actual);
  return std::make_shared<Test>(std::move(test));
}

std::shared_ptr<const Test> Judge::judge(Value input, Steps limit, std::size_t worker) {
  Test test = run_program(std::move(input), limit, worker);
  const bool runaway = is_runaway(test.actual);
  if (test.actual.ending == Ending::unsupported || (runaway && !hangs_)) return nullptr;
  test.expected = ask_oracle(test.input, runaway ? test.limit / hang_factor : limit, worker);
  if (test.expected == timeout_output || test.expected.starts_with("throw: RangeError: Maximum call")) return nullptr;
  return std::make_shared<Test>(std::move(test));
}

Steps Judge::limit_near(const Test& parent) const {
  if (hangs_) return limit_for_hangs(parent.size);
  return std::min(20'000 + 2 * parent.actual.steps, full_step_limit - 1);
}

}  // namespace mbfl
