#include <set>

#include "base/json.hpp"
#include "mutate/operators.hpp"
#include "support.hpp"
#include "testbench/generated/execute/engines.hpp"

namespace mbfl::test {
namespace {

using Texts = std::set<std::string>;

/// The bodies that one operator makes of `body`, in a function that is called once to learn its types.
Texts mutated(std::string_view operator_id, const std::string& body) {
  const std::string head = "function f(n, m, list, text, box) { ";
  const std::string tail = " }\nfunction twice(x) { return 2 * x; }\nfunction half(x) { return x / 2; }";
  const auto program = Program::from_source(head + body + tail);
  const Codebase& code = codebase_of(program);
  const Deadline never;
  Observations observations(code.node_count());
  make_engine(code, {contains(body, "`") ? EngineKind::node : EngineKind::duktape})
      ->open(never)
      ->observe(parse_json(R"([1, 2, [3], "a", {"low": 1, "high": 2, "name": "b"}])", ""), 1000, observations);
  const Ingredients ingredients(code, observations);
  Texts bodies;
  for (const Node* statement : code.locations().front().statements) {
    for (const Tier tier : {Tier::classic, Tier::likely, Tier::wide, Tier::remote}) {
      for (const Mutant& mutant : mutants_at(*statement, ingredients, tier)) {
        const std::string text = edited_text(code.main_file().root(), mutant.edits);
        if (mutant.operator_id == operator_id)
          bodies.insert(text.substr(head.size(), text.size() - head.size() - tail.size()));
      }
    }
  }
  return bodies;
}

std::set<std::string> ids_of(const std::string& source) {
  std::set<std::string> ids;
  for (const auto& location : list_mutants(Program::from_source(source))) {
    for (const auto& mutant : location.mutants) REQUIRE(ids.insert(mutant.id).second);
  }
  return ids;
}

}  // namespace

TEST_CASE("an operator gives exactly these mutants", "[mutate]") {
  CHECK(mutated("boundary", "return n < m;") == Texts{"return n <= m;"});
  CHECK(mutated("logical", "return n && m || text;") == Texts{"return n || m || text;", "return n && m && text;"});
  CHECK(mutated("variable", "return n;") == Texts{"return m;"});
  CHECK(mutated("field", "return box.low;") == Texts{"return box.high;"});
  CHECK(mutated("method", "return Math.min(n, m);") == Texts{"return Math.max(n, m);"});
  CHECK(mutated("callee", "return twice(n);") == Texts{"return half(n);"});
  CHECK(mutated("force-condition", "if (n) m++;") == Texts{"if (true) m++;", "if (false) m++;"});
  CHECK(mutated("delete", "if (n) m++;") == Texts{"if (n) {}"});
  CHECK(mutated("add-copy", "return list;") == Texts{"return list.slice();"});
  CHECK(mutated("swap-items", "return Math.pow(n, m);") == Texts{"return Math.pow(m, n);"});
  CHECK(mutated("drop-item", "return { n, };") == Texts{"return { };"});
  CHECK(mutated("keyword", "while (n) break;").empty());
  CHECK(mutated("assignment", "[n, m] = [m, ``];").empty());
  CHECK(mutated("swap-statements", "n++; m--;") == Texts{"m--; n++;"});
}

TEST_CASE("an operator gives this mutant among others", "[mutate]") {
  const auto [operator_id, before, after] = GENERATE(table<const char*, const char*, const char*>({
      {"arithmetic", "return n * m * 2;", "return (n + m) * 2;"},
      {"constant", "return n-0;", "return n- -1;"},
      {"shift-bound", "return list[n];", "return list[n - 1];"},
      {"negate", "if (n) m++;", "if (!n) m++;"},
      {"jump", "while (n) break;", "while (n) continue;"},
      {"path", "return n;", "return list.length;"},
      {"nothing-test", "if (!n) m++;", "if (n === undefined) m++;"},
      {"guard", "if (list[n] > 1) m++;", "if (n < list.length && list[n] > 1) m++;"},
      {"other-test", "if (n > m) m++;", "if (text !== '' && n > m) m++;"},
      {"add-amount", "n++;", "n += box.high;"},
      {"add-else", "if (n) m++; if (m) n++;", "if (n) m++; else if (m) n++;"},
      {"reverse-loop", "for (let i = 0; i < n; i++) m++;", "for (let i = n - 1; i >= 0; i--) m++;"},
      {"seen-constant", "return box.name === 'd';", "return box.name === 'b';"},
      {"add-rounding", "return n - m;", "return Math.max(0, n - m);"},
      {"add-own-call", "return n;", "return twice(n);"},
      {"add-term", "return n * 2;", "return n * 2 - box.low;"},
      {"add-clamp", "return n;", "return Math.min(n, m);"},
      {"add-argument", "return text.slice(1);", "return text.slice(1, n);"},
      {"drop-call", "return text.trim();", "return text;"},
      {"drop-operand", "return n > 0 && m > 0;", "return m > 0;"},
      {"regex-flag", "return /a/.test(text);", "return /a/i.test(text);"},
      {"regex-anchor", "return /a|b/.test(text);", "return /^(?:a|b)$/.test(text);"},
      {"regex-quantifier", "return /(a{2}b)/.test(text);", "return /(a{3}b)/.test(text);"},
      {"regex-atom", "return /[a-z]/.test(text);", "return /[A-Za-z]/.test(text);"},
      {"template-text", "return `${n} - ${m}`;", "return `${n}${m}`;"},
      {"coalescing", "return n && m || `a`;", "return (n && m) ?? `a`;"},
      {"optional-link", "return box.none.x + ``;", "return box.none?.x + ``;"},
      {"optional-link", "return box.none.x;", "return box.none && box.none.x;"},
      {"default-value", "const { a } = box; return a + ``;", "const { a = 0 } = box; return a + ``;"},
      {"add-entry", "return { x: 1, y: 2 }[text];", "return { x: 1, y: 2, a: 2 }[text];"},
      {"add-sanity-guard", "return box.none;", "if (box.none == null) return null; return box.none;"},
      {"add-return", "n++;", "n++; return this;"},
      {"tie-break", "return n < m || n > 3;", "return n < m || (n === m && n > 3);"},
      {"regroup", "return n - m + 1;", "return n - (m + 1);"},
      {"move-across-brace", "if (n) { m++; }", "if (n) {  } m++;"},
      {"twins", "if (n < 2) m++; return n < 2;", "if (n <= 2) m++; return n <= 2;"},
      {"two-slips", "return n < 1 && m < 2;", "return n <= 1 || m < 2;"},
  }));
  CAPTURE(operator_id, before);
  CHECK(mutated(operator_id, before).contains(after));
}

TEST_CASE("a variable is offered only where it has a value", "[mutate]") {
  for (const std::string& body : mutated("variable", "const a = n; const b = a; return b;")) {
    CHECK_FALSE(contains(body, "a = b"));
    CHECK_FALSE(contains(body, "a = a"));
  }
}

TEST_CASE("ids outlast changes elsewhere in the file", "[mutate]") {
  const auto ids = ids_of("function f(a) {\n  a++;\n  a++;\n  return a < 1;\n}");
  CHECK(ids.size() > 10);
  CHECK(ids == ids_of("// Moved.\r\nfunction f(a) {\r\n\r\n\ta++;\r\n\ta++;\r\n\treturn a < 1;\r\n}"));
}

}  // namespace mbfl::test
