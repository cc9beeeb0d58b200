#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/observations.hpp"
#include "mutate/code.hpp"
#include "mutate/hints.hpp"
#include "mutate/mutant.hpp"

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
  bool uses_this = false;
};

/// What one file has to lend.
struct Stock {
  std::vector<Callable> functions;
  std::vector<Phrase> phrases;
  std::vector<const Node*> literals;  ///< Numbers and strings, in source order.
  std::vector<const Node*> methods;   ///< The members that it calls, one of each spelling.
  std::vector<std::string> keys;      ///< Strings that it has looked up at run time.
  bool is_modern = false;             ///< It has syntax beyond ES5, so its mutants may too.
};

/// What replacements are made of: the program's names, constants and expressions, and what they were at run time.
class Ingredients {
 public:
  /// `code` must outlive it. With no observations, nothing is known about types.
  Ingredients(const Codebase& code, Observations observations, Hints hints = {});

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

  [[nodiscard]] const Observed& observed(const Node& expression) const { return observations_[expression.bare().id]; }
  [[nodiscard]] const Stock& stock_at(const Node& place) const { return stocks_.at(place.file); }
  [[nodiscard]] const Hints& hints() const { return hints_; }
  [[nodiscard]] const Callable* callee_of(const Node& call) const;

  /// The mutants that give statements their past text. They count as likely ones.
  std::vector<Mutant> undos;

 private:
  void learn_shapes(const Node& node);
  void learn_stock(const Node& node, Stock& stock);
  void learn_functions(const SourceFile& file);
  void learn_phrase(const Node& node, Stock& stock) const;

  const Codebase& code_;
  Observations observations_;
  std::unordered_map<const Binding*, Shape> variables_;
  std::map<std::string_view, Shape> fields_;
  std::map<const SourceFile*, Stock> stocks_;
  Hints hints_;
  Shape unknown_;
};

}  // namespace mbfl
