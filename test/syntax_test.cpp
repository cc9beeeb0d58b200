#include "support.hpp"
#include "syntax/codebase.hpp"

namespace mbfl::test {
namespace {

std::vector<int> lines_in(const std::string& source) {
  const auto program = Program::from_source(source);
  std::vector<int> lines;
  for (const Location& location : codebase_of(program).locations()) lines.push_back(location.line);
  return lines;
}

std::string refusal(const std::string& source, const std::string& entry = {}) {
  return error_of([&] { Program::from_source(source, "p.js", entry); });
}

}  // namespace

TEST_CASE("locations are the lines on which statements start", "[syntax]") {
  CHECK(lines_in(R"(function f(a) {
    for (let i = 0;
         i < 2; i++) {
      ;
      if (a)
        a++;
      else if (i) { a--; a--; }
    }
    return [
      a];
  })") == std::vector{2, 5, 6, 7, 9});
}

TEST_CASE("every kind of line break counts once", "[syntax]") {
  CHECK(lines_in("function f() {\r\na()\rb()\n'\u2028';c()}") == std::vector{2, 3, 4, 5});
  CHECK(lines_in("#!/usr/bin/env node\n'use strict';\nfunction f() {\nreturn 1 }") == std::vector{4});
}

TEST_CASE("a name means its innermost declaration", "[syntax]") {
  const auto program = Program::from_source("function f(x) { var y; { let x = 1; y = x; } return x; }");
  std::vector<Binding::Form> forms;
  for (const Node& node : codebase_of(program).main_file().nodes()) {
    if (node.is(Kind::identifier) && node.text == "x") forms.push_back(node.binding->form);
    if (node.is(Kind::identifier) && node.text == "y") CHECK(node.binding->reassigned);
  }
  using Form = Binding::Form;
  CHECK(forms == std::vector{Form::parameter, Form::let, Form::let, Form::parameter});
}

TEST_CASE("modern syntax has locations too", "[syntax]") {
  CHECK(lines_in("const f = async ({a, b = 1}) => {\n  for await (const x of a?.b)\n    g(`${x}`);\n};\nclass C {}") ==
        std::vector{1, 2, 3, 5});
}

TEST_CASE("unusable source is refused with its line", "[syntax]") {
  CHECK(contains(refusal("function f() {\n  return 1 +;\n}"), "p.js:2: syntax error"));
  CHECK(contains(refusal("function f(a) {\n  let a;\n}"), "p.js:2: syntax error: `a` is already declared"));
  CHECK(contains(refusal("// nothing"), "p.js:1: no function to call"));
  CHECK(refusal("function f() {} function g() {}", "h") == "p.js: no function named `h`; it declares f, g");
  CHECK(contains(refusal("function f() { return " + std::string(5000, '[') + std::string(5000, ']') + "}"),
                 "nested deeper"));
}

}  // namespace mbfl::test
