#pragma once

#include "engine/duktape/heap.hpp"
#include "syntax/codebase.hpp"

// The pieces in which a program is compiled: whole modules, and single functions to graft into them.
namespace mbfl::duktape {

/// A script's own code, or for a module a script that evaluates to `function (exports, require, module)`.
/// Empty, with the error on top of the stack, if it does not compile.
Bytecode compile_module(Heap& heap, const Codebase& code, std::size_t module, const std::string& lowered);

/// The innermost function whose body holds all of `edits`, or else the file's root.
const Node& unit_around(const SourceFile& file, const Edits& edits);

/// A script whose first function is `text`, an edited copy of `function`, on the lines where that stands.
std::string as_script(const Node& function, const std::string& text);

bool is_strict(const Node& function, const Codebase& code);

/// The way to `function` in its compiled module, for `mbfl_graft`.
std::vector<std::uint32_t> path_to(const Node& function, const Codebase& code);

}  // namespace mbfl::duktape
