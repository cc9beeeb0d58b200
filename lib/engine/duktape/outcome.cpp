#include "engine/duktape/outcome.hpp"

#include "base/inspect.hpp"
#include "engine/duktape/support.hpp"
#include "engine/duktape/values.hpp"

namespace mbfl::duktape {

Run outcome_of(Heap& heap, Heap::Exit exit, Steps limit, Printing printing) {
  if (exit == Heap::Exit::exhausted) return Run::timeout(limit);
  const auto [module, line] = heap.refusal_place();
  if (exit == Heap::Exit::unusable) return {std::string(heap.refusal()), Ending::unusable};
  if (exit == Heap::Exit::unsupported)
    return {unsupported_message(heap.refusal()), Ending::unsupported, heap.meter().steps, line, module};
  const bool threw = exit == Heap::Exit::threw;
  Run run{std::string(threw ? thrown_prefix : ""), threw ? Ending::threw : Ending::returned, heap.meter().steps};
  const mbfl_view result = mbfl_view_stack(heap.context(), -1);
  if (heap.meter().overflowed != 0) run.ending = Ending::overflowed;
  if (threw && is_error(result)) {
    describe_error(result, run);
    return run;
  }
  Steps left = limit - run.steps;
  bool is_exact = true;
  const auto value = read_value(result, left, is_exact);
  if (!value) return Run::timeout(limit);
  if (!is_exact) return {unsupported_message("the printing of this result"), Ending::unsupported, run.steps};
  run.steps = limit - left;
  if (printing != Printing::inspected && !threw) {
    run.output = value->type == Type::string ? value->text : "null";
    return printed(std::move(run), printing);
  }
  run.output += inspect(*value);
  return run;
}

}  // namespace mbfl::duktape
