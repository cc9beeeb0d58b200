#include "search/examiner.hpp"

#include "inputs/grammar/fuzzer.hpp"
#include "value/json.hpp"

namespace mbfl {

std::vector<Test> Examiner::examine(const std::vector<Value>& inputs, Steps limit) {
  std::vector<std::optional<Test>> examined(inputs.size());
  try {
    on_some_engine(setting_, [&] {
      if (engine_ != setting_.engine.kind) {
        judge_.reset();
        judge_.emplace(runner_.emplace(code_, setting_.engine, setting_.workers, setting_.deadline), setting_.oracle,
                       setting_.engine.kind);
        engine_ = setting_.engine.kind;
      }
      setting_.workers.for_each(inputs.size(), [&](std::size_t i, std::size_t worker) {
        setting_.deadline.check();
        examined[i] = judge_->examine(inputs[i], limit, worker);
      });
    });
  } catch (const Interrupted&) {
    // The tests so far count.
  }
  std::vector<Test> tests;
  for (auto test = examined.begin(); test != examined.end() && *test; ++test) tests.push_back(std::move(**test));
  return tests;
}

Verdict verdict_on(const Test& test) {
  return test.expected == no_answer ? Verdict::undefined : test.fails() ? Verdict::failing : Verdict::passing;
}

std::vector<Value> derive_inputs(const Language& language, std::size_t count, std::uint64_t seed,
                                 const Deadline& deadline) {
  constexpr std::size_t fewest = 20;
  constexpr int most_repeats = 300;
  Fuzzer fuzzer(language.rules(), seed);
  std::vector<Value> inputs;
  std::unordered_set<std::uint64_t> seen;
  const auto wants_more = [&] {
    return count > 0 ? inputs.size() < count : inputs.size() < fewest || !fuzzer.has_used_all();
  };
  for (int repeats = 0;
       wants_more() && (repeats < most_repeats || !fuzzer.has_used_all()) && !deadline.cuts_short(0.5);) {
    Value input = language.input_of(fuzzer.next());
    const bool is_new = seen.insert(hash_text(to_json(input))).second;
    repeats = is_new ? 0 : repeats + 1;
    if (is_new) inputs.push_back(std::move(input));
  }
  return inputs;
}

std::vector<Value> guess_inputs(const Codebase& code) {
  const SourceFile& file = code.main_file();
  const Binding* entry = file.scopes().resolve(code.declared_entry(), file.root());
  const Node* function = entry != nullptr ? entry->declaration->parent : nullptr;
  if (function != nullptr && function->is(Kind::declarator)) function = function->find(Role::value);
  const Node* parameters = function != nullptr ? function->find(Role::parameters) : nullptr;
  const std::size_t count = parameters != nullptr && parameters->is(Kind::parameters) ? parameters->children.size() : 1;
  std::vector<Value> inputs;
  const Value guesses = parse_json(R"([1, "a", [1, 2], ["a"], [["a", 1, 1]], {"a": 1}])", "guesses");
  for (const Value& argument : guesses.items) inputs.push_back(Value::array(std::vector(count, argument)));
  return inputs;
}

}  // namespace mbfl
