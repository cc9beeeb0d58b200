#include "engine/engine.hpp"

#include "engine/duktape/engine.hpp"
#include "engine/node/engine.hpp"
#include "value/inspect.hpp"

namespace mbfl {

std::vector<Run> Session::run_each(const Value& input, Steps limit, std::span<const int> variants) {
  std::vector<Run> runs;
  for (const int variant : variants) runs.push_back(run_changed(input, limit, variant, {}));
  return runs;
}

std::unique_ptr<Engine> make_engine(const Codebase& code, const EngineChoice& choice) {
  if (choice.kind == EngineKind::node) return node::make_engine(code, choice);
  if (choice.check != nullptr)
    throw NeedsNode(choice.check->main_file().name(), "the Duktape engine cannot run a check");
  if (!choice.watch.empty()) throw NeedsNode("the Duktape engine cannot check conditions");
  return duktape::make_engine(code, choice);
}

Run printed(Run run, Printing printing) {
  try {
    if (run.ending == Ending::returned && printing == Printing::inspected_json)
      run.output = inspect_json(run.output, "result");
    return run;
  } catch (const Error&) {
    return Run::timeout(run.steps);  // It nests too deeply.
  }
}

void throw_refusal(const Codebase& code, const Run& run) {
  std::string place = code.modules().at(run.error_module).file->name();
  if (run.error_line > 0) place += ":" + std::to_string(run.error_line);
  if (run.ending == Ending::unsupported) throw NeedsNode(place, run.output);
  throw Error(place, run.output);
}

}  // namespace mbfl
