#pragma once

#include <sys/wait.h>

#include <cerrno>
#include <csignal>

namespace mbfl {

/// Ends a child of ours, if it still runs, and frees its number.
inline void kill_and_collect(pid_t child) {
  kill(child, SIGKILL);
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace mbfl
