#pragma once

#include <optional>

#include "base/value.hpp"
#include "mbfl/grammar.hpp"
#include "mbfl/input.hpp"
#include "testbench/generated/inputs/grammar/earley.hpp"

namespace mbfl {

/// What a `Grammar` holds: rules, and how their texts and a program's inputs answer to each other.
class Language {
 public:
  Language(Rules rules, Grammar::Use use, std::string name)
      : rules_(std::move(rules)), use_(use), name_(std::move(name)) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }

  /// Throws `Error` if its text should be a JSON array and is not.
  [[nodiscard]] Value input_of(const Derivation& derivation) const;
  /// Nothing if the input is not in the language.
  [[nodiscard]] std::optional<Derivation> derivation_of(const Value& input) const;
  /// Throws `Error`, saying where it goes astray, if the input is not in the language.
  Derivation require(const Input& given) const;

 private:
  [[nodiscard]] std::optional<std::string> text_in(const Value& input) const;
  [[nodiscard]] Parse parse(const std::string& text) const;

  Rules rules_;
  Grammar::Use use_;
  std::string name_;
};

const Language& language_of(const Grammar& grammar);

}  // namespace mbfl
