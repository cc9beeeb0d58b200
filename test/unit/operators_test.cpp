#include <algorithm>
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
  const Ingredients ingredients(code, observations, {{{"teh", "the"}, {"^1", "1"}}, ""});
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

struct Exact {
  const char* id;
  const char* before;
  Texts after;
};

struct Example {
  const char* id;
  const char* before;
  const char* after;
};

std::vector<Exact> exact_examples() {
  return {
      {"boundary", "return n < m;", {"return n <= m;"}},
      {"logical", "return n && m || text;", {"return n || m || text;", "return n && m && text;"}},
      {"variable", "return n;", {"return m;"}},
      {"field", "return box.low;", {"return box.high;"}},
      {"method", "return Math.min(n, m);", {"return Math.max(n, m);"}},
      {"callee", "return twice(n);", {"return half(n);"}},
      {"force-condition", "if (n) m++;", {"if (true) m++;", "if (false) m++;"}},
      {"delete", "if (n) m++;", {"if (n) {}"}},
      {"add-copy", "return list;", {"return list.slice();"}},
      {"swap-items", "return Math.pow(n, m);", {"return Math.pow(m, n);"}},
      {"drop-item", "return { n, };", {"return { };"}},
      {"swap-statements", "n++; m--;", {"m--; n++;"}},
      {"keyword", "while (n) break;", {}},
      {"assignment", "[n, m] = [m, ``];", {}},
  };
}

std::vector<Example> examples() {
  return {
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
      {"add-return", "n++;", "n++; return [];"},
      {"add-sanity-guard", "list.push(box.none);", "if (box.none != null) list.push(box.none);"},
      {"add-sanity-guard", "return box.none > 0;", "if (box.none == null) return false; return box.none > 0;"},
      {"add-parameter-copy", "box.low = n;", "box = Object.assign({}, box); box.low = n;"},
      {"add-builtin", "return list;", "return list.map(String);"},
      {"add-object-call", "return box.split(text);", "return box.toString().split(text);"},
      {"add-entry", "return { n, m }[text];", "return { n, m, a: m }[text];"},
      {"other-case", "return box.name === 'd';", "return box.name === 'd' || box.name === 'b';"},
      {"other-prefix", "return text.startsWith('b');", "return text.startsWith('b') || text.startsWith('a');"},
      {"regex-atom", "return /[<>]/.test(text);", "return /[\\^<>]/.test(text);"},
      {"tie-break", "return n < m || n > 3;", "return n < m || (n === m && n > 3);"},
      {"regroup", "return n - m + 1;", "return n - (m + 1);"},
      {"move-across-brace", "if (n) { m++; }", "if (n) {  } m++;"},
      {"twins", "if (n < 2) m++; return n < 2;", "if (n <= 2) m++; return n <= 2;"},
      {"two-slips", "return n < 1 && m < 2;", "return n <= 1 || m < 2;"},
      {"assignment", "n += m;", "n -= m;"},
      {"keyword", "while (n > m) n--;", "if (n > m) n--;"},
      {"comparison", "return n < m;", "return n !== m;"},
      {"increment", "n++;", "n--;"},
      {"drop-unary", "return -n;", "return n;"},
      {"off-by-one", "return n;", "return n + 1;"},
      {"other-constant", "return n * 3;", "return n * 30;"},
      {"force-value", "return n * m;", "return 0;"},
      {"far-constant", "return text + 'ab';", "return text + 'ab ';"},
      {"other-callee", "if (n > m) this.a(); else if (n > m) this.b();",
       "if (n > m) this.b(); else if (n > m) this.b();"},
      {"key", "return n > m ? { x: n } : { x: n, y: m };", "return n > m ? { x: n } : { y: n, y: m };"},
      {"term", "return n * 2;", "return m;"},
      {"target", "box.low = n;", "box.high = n;"},
      {"borrowed-term", "m = twice(n); return n;", "m = twice(n); return twice(m);"},
      {"keep-result", "text.trim();", "text = text.trim();"},
      {"move-statement", "n++; m--; list.pop();", "m--; list.pop(); n++;"},
      {"guard-statement", "m++;", "if (n > 0) m++;"},
      {"add-await", "return (async () => Promise.resolve(``))();", "return (async () => await Promise.resolve(``))();"},
      {"add-fallback", "return [box.none, ``];", "return [box.none ?? 0, ``];"},
      {"add-default", "return box.none;", "return box.none || 0;"},
      {"add-access", "return list;", "return list[0];"},
      {"add-text", "return text;", "return text + ' ';"},
      {"add-factor", "return n;", "return n * m;"},
      {"add-borrowed-term", "if (n) return n; return twice(m);", "if (n) return n + twice(n); return twice(m);"},
      {"swap-operands", "return n - m;", "return m - n;"},
      {"move-call", "return Math.round(n * m);", "return Math.round(n) * m;"},
      {"other-end", "return list[0];", "return list[list.length - 1];"},
      {"tolerance", "return n === m;", "return Math.abs(n - m) < 1e-9;"},
      {"new-formula", "return n * 2;", "return m - n;"},
      {"special-case", "return n;", "return m > 0 ? 0 : n;"},
      {"other-case", "return text === 'a' ? 'b' : n;", "return text === 'a' || text === 'b' ? 'b' : n;"},
      {"sanity-test", "if (n > 0) m++;", "if (n > 0 && isFinite(n)) m++;"},
      {"far-test", "var a = 1, b = 2, c = 3, d = 4, e = 5, g = 6, h = 7, i = 8, j = 9, k = 10, l = 11; if (n > m) m++;",
       "var a = 1, b = 2, c = 3, d = 4, e = 5, g = 6, h = 7, i = 8, j = 9, k = 10, l = 11; if (!isFinite(a) && n > m) "
       "m++;"},
      {"inner-test", "if (n > 0 && m > 1) m++;", "if (n > 0 && text !== '') m++;"},
      {"new-comparison", "if (n > 0) m++;", "if (n < m && n > 0) m++;"},
      {"add-builtin", "return text;", "return text.trim();"},
      {"add-object-call", "return box;", "return Object.assign({}, box);"},
      {"add-conversion", "return n < m;", "return Math.abs(n) < Math.abs(m);"},
      {"add-precision", "return n / m;", "return Math.round(n / m * 100) / 100;"},
      {"add-longer-call", "function sum(a, b) { return a + b; } sum(n, m); return n;",
       "function sum(a, b) { return a + b; } sum(n, m); return sum(n, m);"},
      {"drop-access", "return list.concat([[1]])[1];", "return list.concat([[1]]);"},
      {"add-parameter-default", "return (function (k) { return k; })();",
       "return (function (k) { if (k === undefined) k = 0; return k; })();"},
      {"add-guard", "return n;", "if (m < 0) return null; return n;"},
      {"add-statement", "n++; m--; return n;", "n++; m--; n++; return n;"},
      {"correct-text", "return 'teh end';", "return 'the end';"},
  };
}

}  // namespace

TEST_CASE("an operator gives exactly these mutants", "[mutate]") {
  for (const Exact& example : exact_examples()) {
    CAPTURE(example.id, example.before);
    CHECK(mutated(example.id, example.before) == example.after);
  }
}

TEST_CASE("an operator gives this mutant among others", "[mutate]") {
  for (const Example& example : examples()) {
    const Texts bodies = mutated(example.id, example.before);
    CAPTURE(example.id, example.before, bodies);
    CHECK(bodies.contains(example.after));
  }
}

TEST_CASE("every operator has an example", "[mutate]") {
  std::set<std::string_view> shown;
  for (const Exact& example : exact_examples()) {
    if (!example.after.empty()) shown.insert(example.id);
  }
  for (const Example& example : examples()) shown.insert(example.id);
  for (const Operator& each : all_operators()) {
    CAPTURE(each.id);
    CHECK(shown.contains(each.id));
  }
}

TEST_CASE("only a lookaround is dropped as an assertion, wherever the pattern ends", "[mutate]") {
  // `mutated` would run the function, and some of these patterns do not compile.
  const auto is_dropped = [](const std::string& group) {
    const auto program = Program::from_source("function f() { return /a" + group + "/; }");
    const Codebase& code = codebase_of(program);
    const Ingredients ingredients(code, Observations(code.node_count()));
    const auto drops = [&](const Mutant& mutant) {
      return mutant.operator_id == "regex-anchor" &&
             contains(edited_text(code.main_file().root(), mutant.edits), "/a/");
    };
    return std::ranges::any_of(mutants_at(*code.locations().front().statements.front(), ingredients, Tier::classic),
                               drops);
  };
  for (const char* group : {"(?=b)", "(?!b)", "(?<=b)", "(?<!b)"}) {
    CAPTURE(group);
    CHECK(is_dropped(group));
  }
  for (const char* group : {"(", "(?", "(?<", "(?:b)", "(?<n>b)", "(?i:b)"}) {
    CAPTURE(group);
    CHECK_FALSE(is_dropped(group));
  }
}

TEST_CASE("a variable is offered only where it has a value", "[mutate]") {
  for (const std::string& body : mutated("variable", "const a = n; const b = a; return b;")) {
    CHECK_FALSE(contains(body, "a = b"));
    CHECK_FALSE(contains(body, "a = a"));
  }
}

}  // namespace mbfl::test
