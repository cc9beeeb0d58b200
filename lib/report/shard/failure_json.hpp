// How a shard file holds a `Failure`.
#pragma once

#include <optional>

#include "base/value.hpp"
#include "evidence/failure.hpp"

namespace mbfl {

Value failure_json(const Failure& failure);
/// Nothing if it names a statement that there is not.
std::optional<Failure> failure_in(const Value& json, std::size_t statement_count);

}  // namespace mbfl
