#include "search/hints.hpp"

#include <fmt/format.h>

#include "syntax/literal.hpp"
#include "value/distance.hpp"

namespace mbfl {
namespace {

std::string missing_throw(const Tests& failing) {
  constexpr std::string_view thrown = "throw: ";
  const std::string& expected = failing.front()->expected;
  const auto colon = expected.find(": ", thrown.size());
  if (!expected.starts_with(thrown) || colon == std::string::npos) return {};
  const std::string name = expected.substr(thrown.size(), colon - thrown.size());
  const auto alike = std::ranges::count_if(failing, [&](const auto& test) { return test->expected == expected; });
  if ((name != "Error" && !is_engine_error(name)) || 2 * alike < std::ssize(failing)) return {};
  return fmt::format("throw new {}({});", name, string_literal(expected.substr(colon + 2)));
}

}  // namespace

Hints hints_from(const Tests& failing) {
  constexpr std::size_t most = 6;
  constexpr std::size_t longest = 60;
  if (failing.front()->standard != Standard::same_output) return {};
  Hints hints{{}, missing_throw(failing)};
  for (const auto& test : failing) {
    const auto [wrong, right] = differing_parts(test->actual.output, test->expected);
    const Correction correction{std::string(wrong), std::string(right)};
    const bool is_useful = !wrong.empty() && std::max(wrong.size(), right.size()) <= longest;
    if (is_useful && hints.corrections.size() < most && std::ranges::count(hints.corrections, correction) == 0)
      hints.corrections.push_back(correction);
  }
  return hints;
}

}  // namespace mbfl
