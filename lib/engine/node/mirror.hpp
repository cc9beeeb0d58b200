#pragma once

#include "base/value.hpp"
#include "platform/file_state.hpp"
#include "platform/temporary_folder.hpp"

namespace mbfl::node {

/// A version's files in a temporary folder, each under its whole path. worker/mirror.js leads the program there.
class Mirror {
 public:
  explicit Mirror(const FileStates& files);

  /// A `Mirror` of worker/mirror.js.
  [[nodiscard]] Value plan() const;

 private:
  TemporaryFolder folder_;
  std::vector<std::string> paths_;
};

}  // namespace mbfl::node
