#include "endurance.hpp"

#include <unistd.h>

#include <atomic>
#include <fstream>
#include <mbfl/mbfl.hpp>

#include "base/fields.hpp"
#include "platform/workers.hpp"

namespace mbfl {
namespace {

std::ptrdiff_t entries_in(const char* folder) {
  return std::distance(std::filesystem::directory_iterator(folder), std::filesystem::directory_iterator());
}

double resident_megabytes() {
  double mapped = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

}  // namespace

Value footprints(const Case& files, int calls) {
  constexpr int rounds = 10;
  const auto program = Program::from_file(files.program);
  const auto oracle = Oracle::from_file(files.oracle);
  const auto input = Input::from_file(files.input);
  const std::vector<int> fault = read_fault(files.fault);
  Workers callers(4);
  std::atomic<int> done = 0;
  std::atomic<int> ranked = 0;
  Value notes = Value::array();
  for (int round = 0; round < rounds; ++round) {
    callers.for_each(calls / rounds, [&](std::size_t /*call*/, std::size_t /*caller*/) {
      const Result result = localize(program, oracle, input, {.jobs = 2, .seed = static_cast<std::uint64_t>(++done)});
      ranked += grade(result, files.program, fault).rank == 1 ? 1 : 0;
    });
    notes.items.push_back(Value::object({{"calls", value_of(done.load())},
                                         {"megabytes", value_of(resident_megabytes())},
                                         {"files", value_of(entries_in("/proc/self/fd"))},
                                         {"threads", value_of(entries_in("/proc/self/task"))},
                                         {"ranked", value_of(ranked.load())}}));
  }
  return notes;
}

}  // namespace mbfl
