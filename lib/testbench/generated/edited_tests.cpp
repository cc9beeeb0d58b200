#include "testbench/generated/edited_tests.hpp"

#include "mbfl/error.hpp"
#include "testbench/generated/matrix/screen.hpp"

namespace mbfl {
namespace {

std::shared_ptr<const Test> remaining_failure(GeneratedTests& generated, const Mutant& mutant) {
  return find_counterexamples(generated.runner.session(0), Batch::of_one(mutant), generated.suite.failing,
                              generated.job.effort)
      .front();
}

/// Null if the engine refuses the edited program, which is ours and so no error of the user's.
std::unique_ptr<Codebase> runnable_edit(const GeneratedTests& generated, const Mutant& mutant, const Test& test) {
  try {
    auto edited = generated.code.edited(mutant.file(), mutant.edits);
    const Run run = make_engine(*edited, generated.job.engine, generated.job.deadline)
                        ->open(generated.job.deadline)
                        ->run(test.input, test.limit, nullptr);
    const bool hangs_anew = run.ending == Ending::timeout && test.actual.ending != Ending::timeout;
    const bool has_no_verdict = test.standard == Standard::passes_check && run.ruling == Ruling::undefined;
    return run.is_refused() || hangs_anew || has_no_verdict ? nullptr : std::move(edited);
  } catch (const Error&) {
    return nullptr;
  }
}

}  // namespace

void with_edited_tests(GeneratedTests& generated, const Mutant& edit,
                       const std::function<void(GeneratedTests&)>& work) {
  const auto failure = remaining_failure(generated, edit);
  const auto edited = failure ? runnable_edit(generated, edit, *failure) : nullptr;
  if (!edited || edited->statements().size() != generated.code.statements().size()) return;

  GeneratedTests rest(*edited, failure->input, generated.job);
  if (!rest.pool.reported().fails()) return;
  rest.gather_tests();
  for (const auto& test : generated.suite.all()) rest.pool.adopt(test->input);
  rest.pool.adopt(generated.pool.reported().input);
  rest.choose_suite();
  work(rest);
}

}  // namespace mbfl
