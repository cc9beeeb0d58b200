#include "testbench/generated/execute/engines.hpp"

#include "engine/duktape/engine.hpp"
#include "engine/node/engine.hpp"
#include "engine/node/installation.hpp"

namespace mbfl {

std::unique_ptr<Engine> make_engine(const Codebase& code, const EngineChoice& choice, const Deadline& deadline) {
  if (choice.kind == EngineKind::node) return node::make_engine(code, choice);
  if (choice.check != nullptr)
    throw NeedsNode(choice.check->main_file().name(), "the Duktape engine cannot run a check");
  if (!choice.watch.empty()) throw NeedsNode("the Duktape engine cannot check conditions");
  return duktape::make_engine(code, choice, deadline);
}

std::string problem_with_node() { return node::Installation::find().problem; }

}  // namespace mbfl
