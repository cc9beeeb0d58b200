#pragma once

#include "report/shard/shard_file.hpp"

namespace mbfl {

/// As `merge`, for files that have been read.
Result merge_shards(std::vector<ShardFile> files, bool details);

}  // namespace mbfl
