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

/// Each operand in brackets, and each statement that is left unparsed as `?`.
std::string grouping_of(const Node& node) {
  if (node.is(Kind::unparsed)) return "?";
  Edits edits;
  for (const Node* child : node.children) edits.push_back(Edit::replacing(*child, grouping_of(*child)));
  const bool is_marked = node.statement_index >= 0 || (node.is_expression() && !node.children.empty());
  return is_marked ? "«" + edited_text(node, edits) + "»" : edited_text(node, edits);
}

std::string grouping_in(const std::string& name, const std::string& source) {
  return grouping_of(SourceFile(name, {source}, syntax_of(name)).root());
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

TEST_CASE("valid syntax that a grammar lacks is parsed", "[syntax]") {
  const auto [name, source, grouping] = GENERATE(table<std::string, std::string, std::string>({
      {"p.js", "let a, b // both\n[a, b] = c", "«let a, b» // both\n««[a, b] = c»»"},
      {"p.js", "let t = n\nin_stock = t", "«let t = n»\n««in_stock = t»»"},
      {"p.js", "class A {\n#a\n*b() { c }\n}", "«class A {\n#a\n*b() { «c» }\n}»"},
      {"p.js", "export default function () {}\n[a]", "«export default «function () {}»»\n««[a]»»"},
      {"p.js", "export * from 'a' with { type: 'json' }\nb", "export * from 'a' with { type: 'json' }\n«b»"},
      {"p.js", "a`\\unicode`", "««a«`\\unicode`»»»"},
      {"p.js", "var await = 1; await + yield", "«var await = 1;» ««await + yield»»"},
      {"p.js", "using a = b\nawait using c = d", "«using a = b»\n«await using c = d»"},
      {"p.ts", "using a: A = b", "«using a: A = b»"},
      {"p.jsx", "<a b='?c&d'>e & {f}</a>", "««<a b='?c&d'>e & «{f}»</a>»»"},
      {"p.ts", "class A<in B, out C = D> { e = f }", "«class A<in B, out C = D> { «e = f» }»"},
      {"p.ts", "export type * from 'a'\nlet b: import('c').D<E> = f",
       "export type * from 'a'\n«let b: import('c').D<E> = f»"},
  }));
  CHECK(grouping_in(name, source) == grouping);
}

TEST_CASE("types do not change how operands group", "[syntax]") {
  CHECK(grouping_in("p.ts", "a == b!.c") == "««a == «b!.c»»»");
  CHECK(grouping_in("p.ts", "a + b!") == "««a + b!»»");
  CHECK(grouping_in("p.ts", "await a.b<C>(d)") == "««await ««a.b»<C>(d)»»»");
  CHECK(grouping_in("p.ts", "a || b as C && d") == "««a || «b as C && d»»»");
  CHECK(grouping_in("p.ts", "a as b.c.d.E") == "««a as b.c.d.E»»");
  CHECK(grouping_in("p.tsx", "a.b<{ c: D }>`e`") == "«««a.b»<{ c: D }>«`e`»»»");
}

TEST_CASE("what the grammar cannot parse costs one statement", "[syntax]") {
  CHECK(grouping_in("p.js", "function f() {\n  a\n  b = { c: d |> e }\n  g\n}") ==
        "function f() {\n  «a»\n  ?\n  «g»\n}");
  CHECK(grouping_in("p.ts", "type A = B ~ C\nd") == "type A = B ~ C\n«d»");
  CHECK(output_of("import { EOL } from 'os'; export default () => { let a; [(a)] = [EOL]; return a; }", "[]",
                  EngineKind::node) == "'\\n'");
}

TEST_CASE("unusable source is refused with its line", "[syntax]") {
  CHECK(contains(refusal("function f() {\n  return 1 +;\n}"), "p.js:2: syntax error"));
  CHECK(contains(refusal("function f(a) {\n  let a;\n}"), "p.js:2: syntax error: `a` is already declared"));
  CHECK(contains(refusal("// nothing"), "p.js:1: no function to call"));
  CHECK(refusal("function f() {} function g() {}", "h") == "p.js: no function named `h`; it declares f, g");
  CHECK(contains(refusal("function f() { return " + std::string(5000, '[') + std::string(5000, ']') + "}"),
                 "nested deeper"));
}

TEST_CASE("a null character may stand in a comment, a string or a pattern", "[syntax]") {
  std::string source = "// a@b\nfunction f() { return ['c@d'.length, 'c@d'.search(/@/)]; }";
  std::ranges::replace(source, '@', '\0');
  for (const EngineKind engine : {EngineKind::duktape, EngineKind::node})
    CHECK(output_of(source, "[]", engine) == "[ 3, 1 ]");
  CHECK(Input::parse(std::string("['a\0b',]", 8)).json() == R"(["a\u0000b"])");
}

TEST_CASE("a message quotes one line of code, in whole characters", "[syntax]") {
  CHECK(refusal(std::string("function f() {}\n\0 x\n", 20)) == "p.js:2: syntax error near `\\u0000 x`");
  CHECK(contains(error_of([] { Input::parse("[() => {\n}]"); }), ": `() => {` is no data"));
  const std::string start = ") " + std::string(37, 'a') + "\u00E9";
  CHECK(refusal(start + "\u00E9") == "p.js:1: syntax error near `" + start + "`");
}

TEST_CASE("a syntax error is found wherever text beyond ASCII follows it", "[syntax]") {
  for (std::size_t blanks = 0; blanks < 300; ++blanks) {
    const std::string source = "function f() { return ) 1;" + std::string(blanks, ' ') + "'\u540D\u540D' }";
    CHECK(contains(error_of([&] { Program::from_source(source); }), "program.js:1: "));
  }
}

}  // namespace mbfl::test
