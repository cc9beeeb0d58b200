#include "mbfl/mutants.hpp"

#include <fmt/core.h>

#include <set>

#include "engine/engine.hpp"
#include "mbfl/error.hpp"
#include "mutate/operators.hpp"
#include "report/change.hpp"
#include "value/json.hpp"

namespace mbfl {
namespace {

std::unique_ptr<Engine> any_engine_for(const Codebase& code) {
  try {
    return make_engine(code);
  } catch (const NeedsNode&) {
    return make_engine(code, {EngineKind::node});
  }
}

Vocabulary vocabulary_of(const Codebase& code, const std::optional<Input>& example) {
  Observations observations(code.node_count());
  if (example) {
    const Deadline never;
    any_engine_for(code)->open(never)->observe(parse_json(example->json(), example->name()), full_step_limit / 20,
                                               observations);
  }
  return {code, std::move(observations)};
}

/// Calls `use(id, mutant)` for each mutant of the location, once.
template <typename Use>
void for_each_mutant(const Location& location, const Vocabulary& vocabulary, bool wide, const Use& use) {
  std::set<std::string> ids;
  for (const Node* statement : location.statements) {
    for (const Tier tier : all_tiers) {
      if (tier != Tier::classic && !wide) break;
      for (const Mutant& mutant : mutants_at(*statement, vocabulary, tier)) {
        if (const auto [id, is_new] = ids.insert(stable_id(mutant, vocabulary.code())); is_new) use(*id, mutant);
      }
    }
  }
}

}  // namespace

std::vector<LocationInfo> list_mutants(const Program& program, const MutantOptions& options) {
  const Codebase& code = codebase_of(program);
  const Vocabulary vocabulary = vocabulary_of(code, options.example);
  std::vector<LocationInfo> locations;
  for (const Location& location : code.locations()) {
    locations.push_back({display_name(*location.file),
                         location.line,
                         std::string(location.file->lines(location.line, location.line)),
                         {}});
    for_each_mutant(location, vocabulary, options.wide, [&](const std::string& id, const Mutant& mutant) {
      locations.back().mutants.push_back({id, std::string(mutant.operator_id), describe(mutant)});
    });
  }
  return locations;
}

Fix show_mutant(const Program& program, const std::string& id, const MutantOptions& options) {
  const Codebase& code = codebase_of(program);
  const Vocabulary vocabulary = vocabulary_of(code, options.example);
  std::optional<Fix> found;
  for (const bool wide : {false, true}) {
    for (const Location& location : code.locations()) {
      for_each_mutant(location, vocabulary, wide, [&](const std::string& other, const Mutant& mutant) {
        if (other == id) found = change_of(mutant);
      });
      if (found) return *found;
    }
  }
  throw Error(code.main_file().name(), fmt::format("no mutant has the id `{}`", id));
}

}  // namespace mbfl
