#include "engine/duktape/engine.hpp"

#include "base/embedded.hpp"
#include "engine/duktape/lowering.hpp"
#include "engine/duktape/session.hpp"
#include "engine/duktape/support.hpp"
#include "engine/duktape/units.hpp"
#include "engine/duktape/values.hpp"

namespace mbfl::duktape {
namespace {

/// Even a run of no steps takes time, and more for a program with more to load.
constexpr Steps steps_to_start_a_run = 40;
constexpr std::size_t loaded_bytes_per_step = 2;

/// For the error on top of the stack, whose text ends in " (line n)".
[[noreturn]] void refuse(const SourceFile& file, const Heap& heap) {
  if (!heap.refusal().empty()) throw NeedsNode(file.name(), unsupported_message(heap.refusal()));
  const mbfl_view error = mbfl_view_stack(heap.context(), -1);
  if (error.kind != MBFL_ERROR) throw NeedsNode(file.name(), "too large for the Duktape engine");
  const std::string text = error_text(error);
  const auto cause = text.find(": ") + 2;
  throw NeedsNode(file.name(), static_cast<int>(mbfl_view_property(error.pointer, "lineNumber").number),
                  "syntax error: " + text.substr(cause, text.rfind(" (line ") - cause));
}

Compiled compile(const Codebase& code, Printing printing, const Deadline& deadline) {
  for (const Module& module : code.modules()) {
    if (const auto found = find_unsupported(module))
      throw NeedsNode(module.file->name(), found->line, unsupported_message(found->construct));
  }
  Heap heap(deadline);
  Compiled compiled{code, {}, {}, printing};
  if (!code.is_script()) {
    const std::string entry(embedded_entry().front().text);
    compiled.entry_chooser =
        heap.compile("(function (module) {" + entry + "\nreturn module.exports; })({})", "built-in");
  }
  for (std::size_t i = 0; i < code.modules().size(); ++i) {
    const SourceFile& file = *code.modules()[i].file;
    compiled.modules.push_back(compile_module(heap, code, i, lower(file.root(), {.coverage = true})));
    if (compiled.modules.back().empty()) refuse(file, heap);
  }
  return compiled;
}

class DuktapeEngine final : public Engine {
 public:
  DuktapeEngine(const Codebase& code, const EngineChoice& choice, const Deadline& deadline)
      : compiled_(compile(code, choice.printing, deadline)),
        overhead_(steps_to_start_a_run + static_cast<Steps>(code.load_size() / loaded_bytes_per_step)) {}

  [[nodiscard]] std::unique_ptr<Session> open(const Deadline& deadline) const override {
    return open_session(compiled_, deadline);
  }
  [[nodiscard]] Steps run_overhead() const override { return overhead_; }

 private:
  Compiled compiled_;
  Steps overhead_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(const Codebase& code, const EngineChoice& choice, const Deadline& deadline) {
  return std::make_unique<DuktapeEngine>(code, choice, deadline);
}

}  // namespace mbfl::duktape
