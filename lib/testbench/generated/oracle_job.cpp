#include "testbench/generated/oracle_job.hpp"

#include <fmt/format.h>

#include <set>

#include "syntax/functions.hpp"
#include "testbench/generated/execute/engines.hpp"

namespace mbfl {

void match_contracts(const Codebase& code, OracleJob& job) {
  std::set<std::string> missing;
  for (const Contract& contract : job.oracle.contracts()) missing.insert(contract.name);
  if (missing.empty()) return;
  const std::size_t count = missing.size();
  for (const SourceFile* file : code.ranked_files()) {
    for (const Node& node : file->nodes()) missing.erase(node.is_function() ? function_name(node) : "");
  }
  const std::string message = fmt::format("the program has no function named {}", fmt::join(missing, ", "));
  if (missing.size() == count) throw Error(job.oracle.name(), message);
  if (!missing.empty()) job.notes.push_back(message + ", so those conditions are not checked");
}

void fall_back_on_node(OracleJob& job, const NeedsNode& reason) {
  if (job.options.engine != EngineKind::automatic) throw Error(reason.what());
  const std::string problem = problem_with_node();
  if (!problem.empty()) throw Error(std::string(reason.what()) + ", and " + problem);
  job.engine.kind = EngineKind::node;
  job.notes.push_back(std::string("using Node.js: ") + reason.what());
}

}  // namespace mbfl
