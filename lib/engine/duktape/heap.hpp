#pragma once

#include <array>
#include <csetjmp>
#include <string>
#include <string_view>

#include "engine/duktape/arena.hpp"
#include "engine/duktape/internals.h"
#include "engine/run.hpp"
#include "platform/deadline.hpp"

namespace mbfl::duktape {

/// A compiled script, which any heap can load.
using Bytecode = std::string;

/// A Duktape heap whose runs can be stopped at any point and undone.
///
/// Duktape reports errors by `longjmp`, and so does `leave`. Between `protect` and either of them, no object with a
/// destructor may be live.
class Heap {
 public:
  enum class Exit { finished, threw, exhausted, unsupported, unusable, interrupted };

  explicit Heap(const Deadline& deadline);
  static Heap& of(duk_context* context);

  [[nodiscard]] duk_context* context() const { return context_; }
  Arena& arena() { return arena_; }
  mbfl_meter& meter() { return meter_; }

  /// Calls `body(context)` within `limit`. What it returns on the stack, or throws, is then on top. After any other
  /// exit the heap is unusable until a snapshot is restored. Throws `Interrupted` past the deadline.
  template <typename Body>
  Exit protect(Steps limit, Body body) {
    const auto call = [](duk_context* context, void* erased) -> duk_ret_t {
      (*static_cast<Body*>(erased))(context);
      return duk_get_top(context) > 0 ? 1 : 0;
    };
    return protect(limit, call, &body);
  }

  /// Ends the protected call in a way that the program cannot catch.
  [[noreturn]] void leave(Exit exit);
  /// The same, saying why.
  [[noreturn]] void refuse(Exit exit, const char* why);
  [[nodiscard]] std::string_view refusal() const { return refusal_.data(); }
  [[nodiscard]] mbfl_place refusal_place() const { return refusal_place_; }

  /// While a trial is open, going past its allowance throws an error in the program instead of ending the run.
  void open_trial(Steps allowance);
  /// Takes back the steps of the trial and returns how many they were.
  Steps close_trial();
  void checkpoint();

  /// `source` as bytecode; empty, with the error on top of the stack, if it does not compile.
  Bytecode compile(std::string_view source, const std::string& file, bool strict = true);
  /// Pushes the script as a function. Only inside `protect`.
  void load(const Bytecode& script);

  /// For native functions to find what they work for.
  void* client = nullptr;

 private:
  Exit protect(Steps limit, duk_safe_call_function call, void* body);
  void* checked(void* block);
  void set_checkpoint();

  const Deadline& deadline_;
  Arena arena_;
  mbfl_meter meter_{};
  duk_context* context_ = nullptr;
  std::jmp_buf exit_point_{};
  Exit exit_ = Exit::finished;
  bool is_protected_ = false;
  unsigned allocations_ = 0;
  Steps limit_ = 0;
  Steps trial_start_ = -1;
  Steps trial_end_ = 0;
  std::array<char, 1000> refusal_{};
  mbfl_place refusal_place_{};
};

}  // namespace mbfl::duktape
