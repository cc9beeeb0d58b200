#include "testbench/generated/clues.hpp"

namespace mbfl {
namespace {

bool loops_without_end(const Node& loop, const Test& test) {
  constexpr std::uint8_t countless = 255;
  return test.actual.is_runaway() && any_node(loop[Role::body], [&](const Node& node) {
           return node.statement_index >= 0 && test.hits[node.statement_index] == countless;
         });
}

}  // namespace

void locate_symptom(GeneratedTests& generated) {
  const auto& modules = generated.code.modules();
  const double share = 1.0 / static_cast<double>(generated.suite.failing.size());
  for (const auto& test : generated.suite.failing) {
    for (const Node* statement : generated.code.statements()) {
      if (statement->is_loop() && loops_without_end(*statement, *test))
        generated.evidence_at(*statement).at_symptom += share;
    }
    if (test->actual.error_module >= modules.size()) continue;
    if (const Node* thrower = modules[test->actual.error_module].file->statement_at(test->actual.error_line))
      generated.evidence_at(*thrower).at_symptom += share;
  }
}

}  // namespace mbfl
