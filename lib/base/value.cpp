#include "base/value.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace mbfl {

Value Value::of(Type type) {
  Value value;
  value.type = type;
  return value;
}

Value Value::boolean(bool truth) {
  Value value = of(Type::boolean);
  value.number = truth ? 1 : 0;
  return value;
}

Value Value::from_number(double number) {
  Value value = of(Type::number);
  value.number = number;
  return value;
}

Value Value::string(std::string text) {
  Value value = of(Type::string);
  value.text = std::move(text);
  return value;
}

Value Value::opaque(std::string text) {
  Value value = of(Type::opaque);
  value.text = std::move(text);
  return value;
}

Value Value::array(std::vector<Value> items) {
  Value value = of(Type::array);
  value.items = std::move(items);
  return value;
}

Value Value::object(std::initializer_list<std::pair<const char*, Value>> fields) {
  Value result = of(Type::object);
  for (const auto& [name, value] : fields) result.set(name, value);
  return result;
}

const Value* Value::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key);
  return found == keys.end() ? nullptr : &*(items.end() - (keys.end() - found));
}

Value& Value::set(std::string key, Value value) {
  auto place = std::ranges::find(keys, key);
  if (place != keys.end()) {
    items[place - keys.begin()] = std::move(value);
    return *this;
  }
  if (const auto index = array_index(key)) {
    place = std::ranges::partition_point(keys, [&](const std::string& other) {
      const auto other_index = array_index(other);
      return other_index && *other_index < *index;
    });
  }
  items.insert(items.begin() + (place - keys.begin()), std::move(value));
  keys.insert(place, std::move(key));
  return *this;
}

void Value::erase(std::size_t first, std::size_t count) {
  const auto from = static_cast<std::ptrdiff_t>(first);
  const auto to = static_cast<std::ptrdiff_t>(first + count);
  items.erase(items.begin() + from, items.begin() + to);
  if (type == Type::object) keys.erase(keys.begin() + from, keys.begin() + to);
}

std::optional<std::uint32_t> array_index(std::string_view key) {
  if (key.empty() || (key.size() > 1 && key.front() == '0')) return std::nullopt;
  std::uint32_t index = 0;
  const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), index);
  const bool whole = error == std::errc() && end == key.data() + key.size();
  if (!whole || index == std::numeric_limits<std::uint32_t>::max()) return std::nullopt;
  return index;
}

}  // namespace mbfl
