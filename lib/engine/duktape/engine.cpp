#include "engine/engine.hpp"

#include "engine/duktape/builtins.hpp"
#include "engine/duktape/lowering.hpp"
#include "engine/duktape/session.hpp"
#include "engine/duktape/support.hpp"
#include "engine/duktape/values.hpp"
#include "mbfl/error.hpp"

namespace mbfl {
namespace duktape {
namespace {

/// For the error on top of the stack, whose text ends in " (line n)".
[[noreturn]] void refuse(const SourceFile& file, const Heap& heap) {
  if (!heap.unsupported().empty()) throw Error(file.name(), unsupported_message(heap.unsupported()));
  const mbfl_view error = mbfl_view_stack(heap.context(), -1);
  if (error.kind != MBFL_ERROR) throw Error(file.name(), "too large for the Duktape engine");
  const std::string text = error_text(error);
  const auto cause = text.find(": ") + 2;
  throw Error(file.name(), static_cast<int>(mbfl_view_property(error.pointer, "lineNumber").number),
              "syntax error: " + text.substr(cause, text.rfind(" (line ") - cause));
}

Compiled compile(const Codebase& code) {
  const SourceFile& file = code.main_file();
  if (const auto found = find_unsupported(file))
    throw Error(file.name(), found->line, unsupported_message(found->construct));
  const Deadline never;
  Heap heap(never);
  Compiled compiled{code, compile_builtins(heap), heap.compile(lower(file.root(), {.coverage = true}))};
  if (compiled.program.empty()) refuse(file, heap);
  return compiled;
}

class DuktapeEngine final : public Engine {
 public:
  explicit DuktapeEngine(const Codebase& code) : compiled_(compile(code)) {}

  [[nodiscard]] std::unique_ptr<Session> open(const Deadline& deadline) const override {
    return open_session(compiled_, deadline);
  }

 private:
  Compiled compiled_;
};

}  // namespace
}  // namespace duktape

std::unique_ptr<Engine> make_engine(const Codebase& code) { return std::make_unique<duktape::DuktapeEngine>(code); }

}  // namespace mbfl
