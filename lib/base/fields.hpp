// Reading and making the JSON of our own protocols and reports. A field that is missing reads as empty.
#pragma once

#include <algorithm>
#include <span>
#include <type_traits>

#include "base/value.hpp"

namespace mbfl {

inline std::string text_at(const Value& object, std::string_view key) {
  const Value* field = object.find(key);
  return field != nullptr ? field->text : "";
}

inline double number_at(const Value& object, std::string_view key) {
  const Value* field = object.find(key);
  return field != nullptr ? field->number : 0;
}

inline bool flag_at(const Value& object, std::string_view key) { return number_at(object, key) != 0; }

inline std::uint32_t count_in(const Value& number) {
  return static_cast<std::uint32_t>(std::clamp(number.number, 0.0, 2e9));
}

inline std::uint32_t count_at(const Value& object, std::string_view key) {
  const Value* field = object.find(key);
  return field != nullptr ? count_in(*field) : 0;
}

inline std::span<const Value> list_at(const Value& object, std::string_view key) {
  const Value* field = object.find(key);
  return field != nullptr ? std::span(field->items) : std::span<const Value>();
}

inline std::vector<std::string> texts_at(const Value& object, std::string_view key) {
  std::vector<std::string> texts;
  for (const Value& item : list_at(object, key)) texts.push_back(item.text);
  return texts;
}

inline std::vector<std::size_t> counts_at(const Value& object, std::string_view key) {
  std::vector<std::size_t> counts;
  for (const Value& item : list_at(object, key)) counts.push_back(count_in(item));
  return counts;
}

template <typename Items, typename Convert>
Value array_of(const Items& items, const Convert& convert) {
  Value array = Value::array();
  for (const auto& item : items) array.items.push_back(convert(item));
  return array;
}

/// A boolean, a number, a string, or a container of such.
template <typename Plain>
Value value_of(const Plain& plain) {
  if constexpr (std::is_same_v<Plain, bool>) {
    return Value::boolean(plain);
  } else if constexpr (std::is_arithmetic_v<Plain>) {
    return Value::from_number(static_cast<double>(plain));
  } else if constexpr (std::is_convertible_v<Plain, std::string_view>) {
    return Value::string(std::string(plain));
  } else {
    return array_of(plain, [](const auto& item) { return value_of(item); });
  }
}

}  // namespace mbfl
