#include "mutate/hints.hpp"

#include <fmt/format.h>

#include "base/distance.hpp"
#include "base/output.hpp"
#include "syntax/literal.hpp"

namespace mbfl {
namespace {

std::string missing_throw(const std::vector<Correction>& outputs) {
  const std::string& expected = outputs.front().right;
  const std::string_view name = error_name_in(expected);
  const auto alike = std::ranges::count(outputs, expected, &Correction::right);
  if ((name != "Error" && !is_engine_error(name)) || 2 * alike < std::ssize(outputs)) return {};
  const std::size_t message = std::min(thrown_prefix.size() + name.size() + 2, expected.size());
  return fmt::format("throw new {}({});", name, string_literal(expected.substr(message)));
}

}  // namespace

Hints hints_from(const std::vector<Correction>& outputs) {
  // Each correction is tried on every text in the program.
  constexpr std::size_t most = 6;
  // A longer difference is unlikely to come from one piece of text.
  constexpr std::size_t longest = 60;
  if (outputs.empty()) return {};
  Hints hints{{}, missing_throw(outputs)};
  for (const Correction& whole : outputs) {
    const auto [wrong, right] = differing_parts(whole.wrong, whole.right);
    const Correction correction{std::string(wrong), std::string(right)};
    const bool is_useful = !wrong.empty() && std::max(wrong.size(), right.size()) <= longest;
    if (is_useful && hints.corrections.size() < most && std::ranges::count(hints.corrections, correction) == 0)
      hints.corrections.push_back(correction);
  }
  return hints;
}

}  // namespace mbfl
