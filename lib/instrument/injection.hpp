// Mutants as text for a running test. harness/injection.js reads it.
#pragma once

#include <memory>

#include "base/value.hpp"
#include "instrument/hooks.hpp"

namespace mbfl {

/// What the mutants that are sent together have in common.
struct Experiment {
  const Hook* hook = nullptr;
  bool is_insertion = false;
  std::string original;  ///< The text that changes nothing.
  /// If not empty, the mutants only compute a value for one site in this text, and those that agree share a run.
  std::string frame{};
  std::vector<std::string> calls{};  ///< Those of the site's own that may have effects. Only a run's leader makes them.
  bool is_condition = false;
};

struct Injection {
  std::shared_ptr<const Experiment> experiment;  ///< Null if no hook can take the mutant.
  std::string text;
};

/// Prepares mutants for their hooks. It is for one thread.
class Injector {
 public:
  /// The hooks must outlive it and its injections.
  explicit Injector(const Hooks& hooks) : hooks_(hooks) {}

  Injection prepare(const Mutant& mutant);

 private:
  Injection at_site(const Mutant& mutant, const Hook& hook);
  Injection as_guard(const Mutant& mutant, const Hook& hook, std::string_view text);
  Injection alone(const Mutant& mutant, const Hook& hook, std::string text);

  const Hooks& hooks_;
  std::map<const Node*, std::shared_ptr<const Experiment>> by_site_;
  std::map<std::tuple<const Hook*, bool, std::string>, std::shared_ptr<const Experiment>> by_frame_;
};

/// The list of experiments in an order. Variant `i + 1` is `injections[i]`; those that are null are left out.
Value experiments_for(std::span<const Injection* const> injections, const Hooks& hooks);

}  // namespace mbfl
