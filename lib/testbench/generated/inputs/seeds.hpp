// The inputs that a search starts from when no failing one is known.
#pragma once

#include <vector>

#include "platform/deadline.hpp"
#include "syntax/codebase.hpp"
#include "testbench/generated/inputs/grammar/language.hpp"

namespace mbfl {

/// Throws `Error` if there is a language and one of them is outside it.
std::vector<Value> given_inputs(const std::vector<Input>& inputs, const Language* language);

/// Up to `count` distinct inputs of the language. With 0, enough to use every alternative, and at least 20.
std::vector<Value> derive_inputs(const Language& language, std::size_t count, std::uint64_t seed,
                                 const Deadline& deadline);

/// Inputs of a few common shapes, with an argument for each of the entry point's parameters.
std::vector<Value> guess_inputs(const Codebase& code);

}  // namespace mbfl
