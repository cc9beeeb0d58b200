#pragma once

#include "syntax/codebase.hpp"

namespace mbfl {

/// A script of the runtime in tracer/ and of `code`, whose every operation goes through that runtime. Its entry point
/// is `tracer`. Sites are `Node::id`s, and lines stay where they were. `code` must be a script that Duktape can run.
std::string tracing_script(const Codebase& code);

/// For a site that is a branch of the program's own, the expression that decides it. Otherwise null.
const Node* condition_at(const Node& site);

}  // namespace mbfl
