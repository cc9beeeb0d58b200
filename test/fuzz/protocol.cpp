// Any lines from a worker, or in the log of a test runner. The code under test can write to both.
#include "testbench/project/protocol.hpp"

#include "base/json.hpp"
#include "base/tokens.hpp"
#include "engine/engine.hpp"
#include "engine/node/replies.hpp"
#include "fuzz/targets.hpp"
#include "mutate/operators.hpp"

namespace mbfl::fuzzing {
namespace {

template <typename Action>
bool throws_error(const Action& action) {
  try {
    action();
    return false;
  } catch (const Error&) {
    return true;
  }
}

void read_reply(const Value& reply, const Codebase& code) {
  const Run run = printed(node::run_in(reply, full_step_limit), Printing::inspected_json);
  require(throws_error([&] { throw_refusal(code, run); }), "a refusal is an error");
  require(throws_error([&] { node::throw_problem(reply, code, nullptr); }), "a problem is an error");
  require(node::coverage_in(reply, code.statements().size()).hits.size() == code.statements().size(),
          "coverage is by statement");
  if (reply.find("seen") == nullptr) return;
  Observations observations(code.node_count());
  node::add_observations(reply, observations);
  const Ingredients ingredients(code, std::move(observations));
  for (const Tier tier : {Tier::classic, Tier::likely}) mutants_at(*code.statements().front(), ingredients, tier);
}

}  // namespace

void protocol(std::string_view lines) {
  static const Program program = Program::from_source("function f(a, b) { return a.x < b[0] ? 'x' : a[b]; }");
  suite::Log log;
  for (const std::string_view line : lines_of(lines)) log.read(line);
  for (const suite::TestRun& test : log.tests) require(test.scope < log.outside.size(), "a test has a scope");
  for (const suite::Replay& replay : log.replays)
    require(replay.vouched_for.value_or(0) <= replay.outcomes.size(), "a control vouches for outcomes that came");
  for (const std::string_view line : lines_of(lines)) read_reply(parse_json(line, "reply"), codebase_of(program));
}

}  // namespace mbfl::fuzzing
