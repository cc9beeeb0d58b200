// Gets a tree without errors from valid code that the grammar refuses.
#pragma once

#include <vector>

#include "syntax/concrete_tree.hpp"

namespace mbfl {

struct RecoveredTree {
  ConcreteTree tree;  ///< Null if nothing helped.
  /// What the grammar was shown. It is as long as the source, and each token stands where the source has it.
  std::string shown;
  Recovery needed = Recovery::none;
  /// Where each statement begins that is shown as a name and a semicolon.
  std::vector<std::size_t> skipped{};
  /// What the grammar first said, if it gave up or statements were skipped.
  SyntaxError error{};
};

RecoveredTree parse_recovering(std::string_view source, Syntax syntax);

}  // namespace mbfl
