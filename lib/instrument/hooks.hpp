// Source files that can take any mutant while they run, so that a runner need not start again for the next ones.
// A hook is a direct `eval`, which sees the names around it. harness/injection.js makes the code that it evaluates.
#pragma once

#include <unordered_map>

#include "instrument/instrumenter.hpp"
#include "instrument/loaded_code.hpp"
#include "mutate/mutant.hpp"

namespace mbfl {

struct Hook {
  int id = 0;
  const Node* node = nullptr;  ///< An operand, a statement or a block.
  bool can_replace = true;     ///< If not, it only takes a statement to run before the node.
  bool can_await = false;
};

class Hooks {
 public:
  Hooks(const LoadedCode& loaded, std::span<const Node* const> statements);

  /// All of the sources, counting their steps.
  [[nodiscard]] const Rewrites& files() const { return files_; }
  /// The innermost that holds the mutant, or null.
  [[nodiscard]] const Hook* hook_for(const Mutant& mutant) const;
  /// The imports and exports that are visible at the hook. A compiler may rename them, so injected code reads them
  /// through the file's `__mbfl_read`.
  [[nodiscard]] std::vector<std::string_view> module_names_at(const Hook& hook) const;

 private:
  void hook_statement(const Node& statement);
  void hook_expression(const Node& expression);
  void hook_block(const Node& block);
  const Hook& add(const Node& node, bool can_replace);
  [[nodiscard]] std::string definitions_for(const SourceFile& file);

  std::unordered_map<const Node*, Hook> hooks_;
  std::map<const SourceFile*, std::vector<const Binding*>> module_names_;
  node::Wrappings wrappings_;
  Rewrites files_;
};

}  // namespace mbfl
