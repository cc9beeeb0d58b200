#pragma once

#include "syntax/rewriter.hpp"

namespace mbfl::node {

/// Writes as JavaScript what is left of TypeScript once its types are blanks.
class TypeScriptLowering : protected Rewriter {
 protected:
  /// False if `node` is JavaScript as it stands. Throws `Error` at syntax that needs the project's own compiler.
  bool lower(const Node& node);

  /// What assigns a constructor's parameter properties as its body begins. In a derived class, `super()` does that.
  static std::string opening_of(const Node& function);
  /// Whether a blank in the place of a type could join `node` to the next line.
  static bool needs_semicolon(const Node& node);

 private:
  void lower_late_field(const Node& field);
  void lower_enum(const Node& declaration);
  void lower_namespace(const Node& declaration);
  void lower_namespace_export(const Node& statement);
};

}  // namespace mbfl::node
