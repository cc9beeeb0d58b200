// Any grammar file: reading it, deriving from it, and parsing that again.
#include "base/hash.hpp"
#include "fuzz/targets.hpp"
#include "testbench/generated/inputs/grammar/fuzzer.hpp"
#include "testbench/generated/inputs/grammar/language.hpp"

namespace mbfl::fuzzing {

void grammar(std::string_view json) {
  constexpr std::size_t max_nodes = 150;
  const std::uint64_t seed = hash_text(json);
  const Grammar parsed = Grammar::parse(json);
  const Language& language = language_of(parsed);
  const Rules& rules = language.rules();
  Fuzzer fuzzer(rules, seed);
  Random random(seed);
  const Derivation donor = fuzzer.next();
  for (const Derivation& derivation : {donor, vary_derivation(rules, fuzzer.next(), donor, random)}) {
    const std::string text = rules.text_of(derivation);
    if (derivation.size() > max_nodes || text.size() > max_nodes) continue;
    const Parse parse = parse_text(rules, text, false);
    require(!parse.derivation.empty() && rules.text_of(parse.derivation) == text, "what is derived can be parsed");
    reduce_derivation(rules, derivation, false, [&](const Derivation& smaller) {
      require(smaller.size() < derivation.size(), "reduction shrinks");
      return random.chance(0.3);
    });
    require(language.derivation_of(language.input_of(derivation)).has_value(), "a derived input is in the language");
    (void)parse_text(rules, text.substr(text.size() / 2), true);
  }
}

}  // namespace mbfl::fuzzing
