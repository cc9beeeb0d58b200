#pragma once

#include <string>
#include <vector>

#include "engine/duktape/heap.hpp"
#include "engine/engine.hpp"

namespace mbfl::duktape {

/// What the sessions of one program share.
struct Compiled {
  const Codebase& code;
  std::vector<Bytecode> modules;
  Bytecode entry_chooser;  ///< Evaluates to the function of entry.js. Empty for a script.
  Printing printing;
};

/// Loads versions of a program into a heap, and keeps a snapshot of each for runs to start from.
class Loader {
 public:
  Loader(Heap& heap, const Codebase& code) : heap_(heap), code_(code) {}

  /// Call it first, once the heap has its built-ins. It seals the heap.
  void load_original(const Compiled& compiled);
  /// Loads, once, the version that reports each value. These three return whether it worked.
  bool load_observed();
  bool load_changed(const SourceFile& file, const Edits& edits);
  bool load_changed(const Schema& schema);

  [[nodiscard]] const Arena::Snapshot& original() const { return original_; }
  [[nodiscard]] const Arena::Snapshot& observed() const { return observed_; }
  [[nodiscard]] const Arena::Snapshot& changed() const { return changed_; }
  /// What the last `load_changed` cost.
  [[nodiscard]] Steps change_work() const { return change_work_; }

  /// Runs the program's top-level code and pushes its entry function. Only inside `Heap::protect`.
  void push_entry(duk_context* context);

 private:
  template <typename Actions>
  bool prepare(Arena::Snapshot& snapshot, const Actions& actions);
  bool replace(const Node& unit, const std::string& lowered, const Bytecode& helpers = {});
  void evaluate(const Bytecode& script);
  void install(std::size_t module, const Bytecode& script);
  void push_script(std::size_t module);

  Heap& heap_;
  const Codebase& code_;
  Arena::Snapshot original_;
  Arena::Snapshot observed_;
  Arena::Snapshot changed_;
  Steps change_work_ = 0;
};

}  // namespace mbfl::duktape
