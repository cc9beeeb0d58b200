#include "testbench/generated/examiner.hpp"

namespace mbfl {

std::vector<Test> Examiner::examine(const std::vector<Value>& inputs, Steps limit) {
  std::vector<std::optional<Test>> examined(inputs.size());
  try {
    on_some_engine(setting_, [&] {
      if (engine_ != setting_.engine.kind) {
        judge_.reset();
        judge_.emplace(runner_.emplace(code_, setting_.engine, setting_.workers, setting_.deadline), setting_.oracle,
                       setting_.engine.kind);
        engine_ = setting_.engine.kind;
      }
      setting_.workers.for_each(inputs.size(), [&](std::size_t i, std::size_t worker) {
        setting_.deadline.check();
        examined[i] = judge_->examine(inputs[i], limit, worker);
      });
    });
  } catch (const Interrupted&) {
    // The tests so far count.
  }
  std::vector<Test> tests;
  for (auto test = examined.begin(); test != examined.end() && *test; ++test) tests.push_back(std::move(**test));
  return tests;
}

Verdict verdict_on(const Test& test) {
  return test.expected == no_answer ? Verdict::undefined : test.fails() ? Verdict::failing : Verdict::passing;
}

}  // namespace mbfl
