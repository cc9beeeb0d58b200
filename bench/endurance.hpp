#pragma once

#include "base/value.hpp"
#include "mbfl/cases.hpp"

namespace mbfl {

/// Localizes the case `calls` times, from several threads at once. After each tenth of them, it notes what the process
/// holds: `{calls, megabytes, files, threads, ranked}`, where `ranked` counts the calls that put the fault first.
Value footprints(const Case& files, int calls);

}  // namespace mbfl
