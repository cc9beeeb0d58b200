#pragma once

#include <optional>
#include <string>

#include "syntax/module.hpp"
#include "syntax/source_file.hpp"

namespace mbfl::duktape {

struct Unsupported {
  int line = 0;
  std::string construct;
};

/// The first thing in `module` that Duktape, even after lowering, would not run as Node.js does.
std::optional<Unsupported> find_unsupported(const Module& module);

/// How an error says so.
std::string unsupported_message(std::string_view construct);

}  // namespace mbfl::duktape
