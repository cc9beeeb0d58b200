#include "engine/node/syntax_check.hpp"

#include <charconv>

#include "engine/node/installation.hpp"
#include "instrument/instrumenter.hpp"
#include "platform/deadline.hpp"

namespace mbfl::node {

void require_valid_syntax(const Module& module) {
  const std::optional<Error>& doubt = module.file->doubt();
  if (!doubt) return;
  const Installation node = Installation::find();
  const bool is_async = module.format == ModuleFormat::esm;
  if (!node.problem.empty() ||
      first_invalid_line(node.path, instrument(module, {}, "", is_async), ModuleFormat::commonjs) > 0)
    throw Error(*doubt);
}

int first_invalid_line(const std::string& node, std::string_view text, ModuleFormat format) {
  // Generous, since it only has to end a check that is stuck.
  constexpr double max_seconds = 60;
  // The error's place comes first, and the line that it quotes can be very long.
  Process check({.arguments = {"/bin/sh", "-c", R"("$0" --check --input-type="$1" 2>&1 | head -n 1)", node,
                               format == ModuleFormat::esm ? "module" : "commonjs"},
                 .unset_variables = {"NODE_OPTIONS"}});
  const Deadline clock;
  const auto patience = [&] { return clock.elapsed() < max_seconds; };
  check.write(text, patience);
  check.close_input();
  const std::string report = check.read_all(patience);
  int line = report.empty() ? 0 : 1;
  std::from_chars(report.data() + (report.rfind(':') + 1), report.data() + report.size(), line);
  return line;
}

}  // namespace mbfl::node
