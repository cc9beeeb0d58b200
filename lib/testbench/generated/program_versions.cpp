#include "testbench/generated/program_versions.hpp"

#include "history/past_program.hpp"
#include "testbench/generated/execute/engines.hpp"

namespace mbfl {

std::vector<Kill> ProgramVersions::run_on(EngineKind engine, const FileStates& version, const TestList& tests) const {
  const Codebase& present = generated_.code;
  const Deadline& deadline = generated_.job.deadline;
  std::vector<Kill> kills(tests_.size(), Kill::untried);
  try {
    const Codebase code(history::modules_at(version, "another version", present), present.entry(),
                        present.declared_entry());
    const std::unique_ptr<Engine> prepared = make_engine(code, {.kind = engine, .files = &version}, deadline);
    const std::unique_ptr<Session> session = prepared->open(deadline);
    for (const std::size_t index : tests) {
      const Test& test = *tests_[index];
      const Run run = session->run(test.input, full_step_limit, nullptr);
      kills[index] = run.output == test.actual.output ? Kill::none : test.accepts(run) ? Kill::fixed : Kill::changed;
    }
  } catch (const NeedsNode&) {
    return run_on(EngineKind::node, version, tests);
  } catch (const Error&) {
    // Changes that are undone in part need not make a program.
  }
  return kills;
}

std::vector<std::vector<Kill>> ProgramVersions::run(std::span<const FileStates> versions, const TestList& tests) {
  std::vector<std::vector<Kill>> kills(versions.size());
  generated_.job.workers.for_each(versions.size(), [&](std::size_t i, std::size_t /*worker*/) {
    kills[i] = run_on(generated_.job.engine.kind, versions[i], tests);
  });
  generated_.job.deadline.check();
  return kills;
}

}  // namespace mbfl
