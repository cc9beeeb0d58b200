#include "base/text_file.hpp"
#include "fuzz/targets.hpp"
#include "support.hpp"

namespace mbfl::test {

TEST_CASE("each fuzz target takes its seeds, and what once broke it", "[fuzz]") {
  for (const fuzzing::Target& target : fuzzing::targets) {
    CAPTURE(target.name);
    int accepted = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(MBFL_ROOT "/test/fixtures/fuzz/" + std::string(target.name))) {
      CAPTURE(file.path());
      CHECK_NOTHROW(accepted += target.accepts(read_file(file)) ? 1 : 0);
    }
    CHECK(accepted > 0);
  }
}

}  // namespace mbfl::test
