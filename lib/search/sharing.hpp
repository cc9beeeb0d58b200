// How a thorough search is shared out. What it learns about a statement depends on no other statement's results, so
// shards that take turns at the locations learn between them just what one search would.
#pragma once

#include "mbfl/error.hpp"
#include "mbfl/options.hpp"
#include "syntax/codebase.hpp"

namespace mbfl {

inline constexpr unsigned max_shards = 10'000;

inline bool is_thorough(const Options& options) { return options.thorough || options.shard.has_value(); }

inline void require_valid_shard(const Options& options) {
  const auto [number, count] = options.shard.value_or(Shard());
  if (number < 1 || number > count || count > max_shards)
    throw Error("shard " + std::to_string(number) + "/" + std::to_string(count),
                "expected K/N with 1 <= K <= N <= 10000");
}

/// Those of `statements` that are this search's to do.
inline std::vector<const Node*> own_share(std::vector<const Node*> statements, const Codebase& code,
                                          const Options& options) {
  const Shard shard = options.shard.value_or(Shard());
  std::erase_if(statements,
                [&](const Node* statement) { return code.location_of(*statement) % shard.count + 1 != shard.number; });
  return statements;
}

}  // namespace mbfl
