// Localizes a fault in a program held in memory, with a C++ function as the oracle.
#include <exception>
#include <iostream>
#include <mbfl/mbfl.hpp>
#include <sstream>
#include <string>

namespace {

// The fault is on line 6: 2000 is a leap year.
constexpr const char* source = R"(function daysIn(year) {
  let leap = year % 4 === 0;
  if (year % 100 === 0) {
    leap = false;
  }
  if (year % 400 === 0 && leap) {
    leap = true;
  }
  return leap ? 366 : 365;
})";

}  // namespace

int main() {
  // Gets the arguments as a JSON array, and answers with the text that Node.js would print.
  const auto oracle = [](const mbfl::Input& input) -> std::string {
    std::istringstream json(input.json());
    char open = 0;
    char close = 0;
    int year = 0;
    if (!(json >> open >> year >> close) || close != ']') return "timeout";  // No answer unless given one integer.
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? "366" : "365";
  };

  try {
    const auto program = mbfl::Program::from_source(source, "days.js");
    const mbfl::Result result = mbfl::localize(program, oracle, mbfl::Input::parse("[2000]"));
    std::cout << mbfl::report(result);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
