#pragma once

#include <string_view>
#include <vector>

// The JavaScript, HTML and CSS that we ship. The build generates these functions. Files come in the order of their
// names.
namespace mbfl {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

/// engine/duktape/builtins/
std::vector<EmbeddedFile> embedded_builtins();
/// engine/node/worker/
std::vector<EmbeddedFile> embedded_worker();
/// engine/entry.js, alone.
std::vector<EmbeddedFile> embedded_entry();
/// suite/harness/
std::vector<EmbeddedFile> embedded_harness();
/// report/page/
std::vector<EmbeddedFile> embedded_page();
/// inputs/solver/tracer/
std::vector<EmbeddedFile> embedded_tracer();

}  // namespace mbfl
