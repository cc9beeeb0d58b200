#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mbfl {

enum class Type : std::uint8_t {
  undefined,
  null,
  boolean,
  number,
  string,
  array,
  object,
  opaque,  ///< Only in outputs: a function, a cycle, a run of holes. `text` is how it prints.
};

/// A JavaScript value as a tree: an input, or a copy of what a run returned.
struct Value {
  Type type = Type::undefined;
  double number = 0;              ///< Also a boolean, as 0 or 1.
  std::string text;               ///< A string, in WTF-8. For an array or object, what prints before its bracket.
  std::vector<Value> items;       ///< Elements, then the values of named properties.
  std::vector<std::string> keys;  ///< The names of the last `keys.size()` items.

  static Value null() { return of(Type::null); }
  static Value of(Type type);
  static Value boolean(bool truth);
  static Value from_number(double number);
  static Value string(std::string text);
  static Value opaque(std::string text);
  static Value array(std::vector<Value> items = {});
  static Value object(std::initializer_list<std::pair<const char*, Value>> fields = {});

  [[nodiscard]] bool is_container() const { return type == Type::array || type == Type::object; }
  [[nodiscard]] const Value* find(std::string_view key) const;
  /// Sets a property of an object, keeping JavaScript's order: integer keys ascending, then the rest as they came.
  Value& set(std::string key, Value value);
  /// Removes `count` elements or properties.
  void erase(std::size_t first, std::size_t count = 1);

  bool operator==(const Value&) const = default;
};

/// The number that `key` spells, if JavaScript counts it as an array index.
std::optional<std::uint32_t> array_index(std::string_view key);

}  // namespace mbfl
