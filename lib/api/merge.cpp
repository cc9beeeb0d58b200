#include "mbfl/merge.hpp"

#include "report/shard/merging.hpp"

namespace mbfl {

Result merge(const std::vector<std::filesystem::path>& shards, bool details) {
  constexpr std::size_t max_shard_bytes = std::size_t{256} << 20;
  std::vector<ShardFile> files;
  for (const auto& path : shards)
    files.emplace_back(decode_exactly(read_file(path, max_shard_bytes), path, max_shard_bytes), path);
  return merge_shards(std::move(files), details);
}

}  // namespace mbfl
