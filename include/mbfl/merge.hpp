#pragma once

#include <filesystem>
#include <vector>

#include "mbfl/result.hpp"

namespace mbfl {

/// Joins files that hold `Result::shard_file` into the result of one thorough search. It reads nothing else, and runs
/// nothing. Throws `Error` unless they are all the shards of one search. `details` is as in `Options`.
Result merge(const std::vector<std::filesystem::path>& shards, bool details = false);

}  // namespace mbfl
