#include "neutrality.hpp"

#include <list>

#include "mutate/operators.hpp"
#include "testbench/generated/execute/engines.hpp"
#include "testbench/generated/matrix/batch.hpp"

namespace mbfl {
namespace {

/// The edit that puts a batch's mutants in place, with the original text as variant 0. Nothing for a mutant that is
/// compiled alone, and so is never in place while it is off.
std::optional<Edit> switched_off(const Batch& batch) {
  Mutant off = *batch.mutants.front();
  for (Edit& edit : off.edits) edit.text = off.file().text().substr(edit.begin, edit.end - edit.begin);
  std::vector<const Mutant*> mutants{&off};
  mutants.insert(mutants.end(), batch.mutants.begin(), batch.mutants.end());
  const Batch together = make_batches(mutants, nullptr).front();
  return together.mutants.size() > 1 ? std::optional(std::get<Edits>(together.change).front()) : std::nullopt;
}

/// Takes from `waiting`, which is in source order, as many as can be applied together.
Edits take_disjoint(std::list<Edit>& waiting) {
  Edits edits;
  waiting.remove_if([&](const Edit& edit) {
    const bool fits = edits.empty() || edits.back().end <= edit.begin;
    if (fits) edits.push_back(edit);
    return fits;
  });
  return edits;
}

}  // namespace

Value outputs_with_mutants_off(const std::filesystem::path& program, const Value& inputs) {
  const Program loaded = Program::from_file(program);
  const Codebase& code = codebase_of(loaded);
  const Deadline never;
  const auto engine = make_engine(code, {EngineKind::node});
  const auto session = engine->open(never);
  Value outputs = Value::array(std::vector(inputs.items.size(), Value::array()));
  const auto record = [&](const auto& run) {
    for (std::size_t i = 0; i < inputs.items.size(); ++i) {
      const Value output = Value::string(run(inputs.items[i]).output);
      if (std::ranges::count(outputs.items[i].items, output) == 0) outputs.items[i].items.push_back(output);
    }
  };

  Coverage coverage;
  record([&](const Value& input) { return session->run(input, full_step_limit, &coverage); });
  Observations observations(code.node_count());
  for (const Value& input : inputs.items) session->observe(input, full_step_limit, observations);
  const Ingredients ingredients(code, std::move(observations));

  std::size_t count = 0;
  for (const SourceFile* file : code.ranked_files()) {
    std::list<Edit> waiting;
    for (const Node* statement : file->statements()) {
      std::vector<Mutant> mutants = mutants_at(*statement, ingredients, Tier::classic);
      std::ranges::move(mutants_at(*statement, ingredients, Tier::likely), std::back_inserter(mutants));
      for (const Batch& batch : make_batches(mutants, nullptr)) {
        const auto edit = switched_off(batch);
        if (edit) waiting.push_back(*edit);
        count += edit ? batch.mutants.size() : 0;
      }
    }
    waiting.sort([](const Edit& a, const Edit& b) { return std::pair(a.begin, a.end) < std::pair(b.begin, b.end); });
    while (!waiting.empty()) {
      const Edits edits = take_disjoint(waiting);
      if (!session->change(*file, edits)) {
        const auto bad = std::ranges::find_if(edits, [&](const Edit& edit) { return !session->change(*file, {edit}); });
        throw Error(file->name(), file->line_of(bad != edits.end() ? bad->begin : 0),
                    "the mutants here do not compile");
      }
      record([&](const Value& input) { return session->run_changed(input, full_step_limit, 0); });
    }
  }
  return Value::object({{"mutants", Value::from_number(static_cast<double>(count))}, {"outputs", outputs}});
}

}  // namespace mbfl
