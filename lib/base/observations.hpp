#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace mbfl {

/// A set of `Type`s.
struct Types {
  std::uint8_t bits = 0;

  constexpr Types() = default;
  constexpr Types(Type type) : bits(1U << static_cast<unsigned>(type)) {}
  constexpr Types& operator|=(Types other) {
    bits |= other.bits;
    return *this;
  }
  [[nodiscard]] constexpr bool empty() const { return bits == 0; }
  [[nodiscard]] constexpr bool has(Types other) const { return (bits & other.bits) != 0; }
  bool operator==(const Types&) const = default;
};

constexpr Types operator|(Types a, Types b) { return a |= b; }
constexpr Types operator|(Type a, Type b) { return Types(a) | Types(b); }

/// What some values have been.
struct Shape {
  static constexpr std::size_t max_fields = 24;

  Types types;
  Types elements;                                    ///< Of those that were arrays.
  std::map<std::string, Types, std::less<>> fields;  ///< Of those that were objects.

  void merge(const Shape& other) {
    types |= other.types;
    elements |= other.elements;
    for (const auto& [name, field] : other.fields) fields[name] |= field;
  }
};

/// What one expression evaluated to.
struct Observed {
  Shape shape;
  std::vector<Value> samples;  ///< A few of its numbers and strings.
  std::uint32_t evaluations = 0;
  bool was_not_finite = false;  ///< It has been NaN or infinite.

  [[nodiscard]] bool wants_samples() const { return samples.size() < 6; }
  void add_sample(Value sample) {
    if (wants_samples() && std::ranges::find(samples, sample) == samples.end()) samples.push_back(std::move(sample));
  }
};

inline Observed merged(Observed a, const Observed& b) {
  a.shape.merge(b.shape);
  a.samples.insert(a.samples.end(), b.samples.begin(), b.samples.end());
  a.evaluations += b.evaluations;
  a.was_not_finite |= b.was_not_finite;
  return a;
}

/// By `Node::id`.
using Observations = std::vector<Observed>;

}  // namespace mbfl
