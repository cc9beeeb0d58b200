// Any shard file: merging it, and writing the result in every format.
#include "fuzz/targets.hpp"
#include "mbfl/report.hpp"
#include "report/shard/merging.hpp"

namespace mbfl::fuzzing {

void shard(std::string_view json) {
  const Result result = merge_shards({ShardFile(decode_exactly(std::string(json), "shard"), "shard")}, true);
  require(!result.ranking.empty(), "a shard has a ranking");
  for (const std::string& format : format_names()) report(result, {.format = format});
}

}  // namespace mbfl::fuzzing
