#include "ranking.hpp"

namespace cli {

ExitStatus merge_command(const Request& request) {
  deliver_result(request,
                 mbfl::merge({request.shard_files.begin(), request.shard_files.end()}, request.options.details));
  return success;
}

}  // namespace cli
