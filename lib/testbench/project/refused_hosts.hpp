#pragma once

#include <mutex>
#include <set>

#include "syntax/node.hpp"

namespace mbfl::suite {

/// Nodes whose text a transformer reads, as in `import.meta.glob('./*.js')`, so that no choice can stand there.
class RefusedHosts {
 public:
  void add(const Node& host) {
    const std::lock_guard lock(mutex_);
    hosts_.insert(&host);
  }

  [[nodiscard]] bool contains(const Node& host) const {
    const std::lock_guard lock(mutex_);
    return hosts_.contains(&host);
  }

 private:
  mutable std::mutex mutex_;
  std::set<const Node*> hosts_;
};

}  // namespace mbfl::suite
