#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/observations.hpp"
#include "mutate/code.hpp"
#include "syntax/codebase.hpp"

namespace mbfl {

/// Whether values of one shape could pass for the other's. A shape that was never seen fits any.
bool compatible(const Shape& a, const Shape& b);

/// One of the program's own functions.
struct Callable {
  const Binding* binding = nullptr;
  const Node* node = nullptr;
  std::vector<const Shape*> parameters;
  Shape result;
};

/// One of the program's own expressions, which may be of use elsewhere.
struct Phrase {
  const Node* node = nullptr;
  std::vector<const Binding*> variables;  ///< Those that it reads, but for functions.
  bool is_test = false;
};

/// What replacements are made of: the program's names, constants and expressions, and what they were at run time.
class Vocabulary {
 public:
  /// `code` must outlive it. With no observations, nothing is known about types.
  Vocabulary(const Codebase& code, Observations observations);

  [[nodiscard]] const Codebase& code() const { return code_; }
  [[nodiscard]] const Shape& shape_of(const Node& expression) const {
    return observations_[expression.bare().id].shape;
  }
  [[nodiscard]] const Shape& shape_of(const Binding& variable) const;
  [[nodiscard]] const std::vector<Value>& samples_of(const Node& expression) const {
    return observations_[expression.bare().id].samples;
  }
  /// Of that field in any object.
  [[nodiscard]] const Shape& shape_of_field(std::string_view name) const;

  [[nodiscard]] const std::vector<Callable>& functions() const { return functions_; }
  [[nodiscard]] const Callable* callee_of(const Node& call) const;
  [[nodiscard]] const std::vector<Phrase>& phrases() const { return phrases_; }
  /// Number and string literals, in source order.
  [[nodiscard]] const std::vector<const Node*>& literals() const { return literals_; }

 private:
  void learn_shapes(const Node& node);
  void learn_functions();
  void learn_phrase(const Node& node);

  const Codebase& code_;
  Observations observations_;
  std::unordered_map<const Binding*, Shape> variables_;
  std::map<std::string_view, Shape> fields_;
  std::vector<Callable> functions_;
  std::vector<Phrase> phrases_;
  std::vector<const Node*> literals_;
  Shape unknown_;
};

}  // namespace mbfl
