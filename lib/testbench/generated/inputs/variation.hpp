#pragma once

#include "base/random.hpp"
#include "testbench/generated/inputs/dictionary.hpp"

namespace mbfl {

/// `input` with a few random changes, some of which borrow from `donor`, another input.
Value vary_input(Value input, const Value& donor, const InputDictionary& dictionary, Random& random);

/// The numbers and names that one input uses. Changes draw on them, so that commands go on referring to each other.
struct Context {
  std::vector<double> numbers;
  std::vector<std::string> texts;
  std::vector<std::string> names;  ///< The words of `texts` that are not keywords.
};

double vary_number(double number, const Context& context, const InputDictionary& dictionary, Random& random);
/// Changes tokens, lines, clauses and bracketed groups.
std::string vary_text(std::string text, const Context& context, const InputDictionary& dictionary, Random& random);
/// Replaces some of the names and numbers in `text` by those of the context.
std::string align_text(std::string_view text, const Context& context, const InputDictionary& dictionary,
                       Random& random);

}  // namespace mbfl
