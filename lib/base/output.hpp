// The outputs that are no value.
#pragma once

#include <string_view>

namespace mbfl {

inline constexpr std::string_view timeout_output = "timeout";
inline constexpr std::string_view thrown_prefix = "throw: ";

/// For the output "throw: Name: message", the name. Empty for any other, and if what was thrown is no Error.
constexpr std::string_view error_name_in(std::string_view output) {
  if (!output.starts_with(thrown_prefix)) return {};
  output.remove_prefix(thrown_prefix.size());
  const auto end = output.find_first_of(":{['");
  return end != std::string_view::npos && output[end] == ':' ? output.substr(0, end) : "";
}

}  // namespace mbfl
