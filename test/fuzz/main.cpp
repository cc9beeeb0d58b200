// The entry points of libFuzzer. The first argument is --TARGET, which libFuzzer passes over for its two dashes.
#include <algorithm>
#include <cstdint>
#include <string>

#include "fuzz/targets.hpp"

namespace {
const mbfl::fuzzing::Target* target = nullptr;
}

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer declares it so
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  using mbfl::fuzzing::targets;
  const std::string_view flag = *argc > 1 ? (*argv)[1] : "";
  target = std::ranges::find_if(targets, [&](const auto& each) { return flag == "--" + std::string(each.name); });
  mbfl::fuzzing::require(target != targets.end(), "the first argument names a target");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  (void)target->accepts({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
