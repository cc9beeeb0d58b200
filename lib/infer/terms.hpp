// What assertions about one function can speak of, from its text and the values of its calls.
#pragma once

#include "infer/model.hpp"

namespace mbfl::inference {

/// An array, or the nodes that can be reached through a field.
struct Collection {
  std::string text;
  std::string link;                    ///< The field; empty for an array.
  std::string variable;                ///< What a quantifier calls an element.
  std::vector<std::string> numbers{};  ///< What is a number in an element: "" for the element itself, or ".field".
  std::vector<std::string> strings{};
  std::vector<std::string> constants{};  ///< Numbers that stand in it at every call.
};

struct Terms {
  std::vector<std::string> numbers;
  std::vector<std::string> changing;  ///< Those of the numbers that some call has changed. Only at exit.
  std::vector<std::string> steady;    ///< Numbers in the arguments' objects that no call has. Only at exit.
  std::vector<std::string> strings;
  std::vector<std::string> constants;
  /// Whole facts about a value's type or its being one of a few literals. Those about the result come first.
  std::vector<std::string> tests;
  std::vector<std::string> conditions;  ///< The function's own, as they were at entry.
  std::vector<Collection> collections;
  std::vector<std::string> indices;  ///< Ways in which the program gets from an index `i` to another.
};

/// `calls` are the function's, parsed.
Terms terms_of(const Function& function, const std::vector<Value>& calls, bool at_exit);

}  // namespace mbfl::inference
