#include <set>

#include "support.hpp"

namespace mbfl::test {
namespace {

std::set<std::string> ids_of(const std::string& source) {
  std::set<std::string> ids;
  for (const auto& location : list_mutants(Program::from_source(source))) {
    for (const auto& mutant : location.mutants) REQUIRE(ids.insert(mutant.id).second);
  }
  return ids;
}

}  // namespace

TEST_CASE("ids outlast changes elsewhere in the file", "[mutate]") {
  const auto ids = ids_of("function f(a) {\n  a++;\n  a++;\n  return a < 1;\n}");
  CHECK(ids.size() > 10);
  CHECK(ids == ids_of("// Moved.\r\nfunction f(a) {\r\n\r\n\ta++;\r\n\ta++;\r\n\treturn a < 1;\r\n}"));
}

}  // namespace mbfl::test
