#pragma once

#include <optional>
#include <set>
#include <string_view>

#include "syntax/codebase.hpp"

namespace mbfl {

/// Tells which expressions can be evaluated once more without the program noticing. It errs towards no.
class Purity {
 public:
  /// Unless `is_wanted`, it finds nothing pure.
  explicit Purity(const Codebase& code, bool is_wanted = true);

  /// If `expression`, standing at `site`, is pure and all its variables have values there: those variables.
  /// It scans the text, as there are too many mutants to parse each.
  [[nodiscard]] std::optional<std::vector<const Binding*>> variables_if_pure(std::string_view expression,
                                                                             const Node& site) const;

 private:
  [[nodiscard]] bool has_effect(const Node& node, const Node& function) const;
  [[nodiscard]] bool admits_name(std::string_view name, bool is_called, const Node& site,
                                 std::vector<const Binding*>& variables) const;

  /// Without function values, no getter or method can run code of the program's behind our back.
  bool analysable_ = true;
  bool loads_run_code_ = false;
  std::set<const Binding*> impure_functions_;
};

}  // namespace mbfl
