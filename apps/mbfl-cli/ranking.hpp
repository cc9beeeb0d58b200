#pragma once

#include "request.hpp"

namespace cli {

/// Writes all that the request asks of a result: the report or the shard, the patch and the matrix.
void deliver_result(const Request& request, const mbfl::Result& result, const std::optional<mbfl::Grade>& grade = {});

}  // namespace cli
