#pragma once

#include <string_view>
#include <vector>

// The JavaScript that the engines ship. The build generates these functions.
namespace mbfl {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

/// The scripts in duktape/builtins/.
std::vector<EmbeddedFile> embedded_builtins();
/// The modules in node/worker/.
std::vector<EmbeddedFile> embedded_worker();
/// entry.js, alone.
std::vector<EmbeddedFile> embedded_entry();

}  // namespace mbfl
