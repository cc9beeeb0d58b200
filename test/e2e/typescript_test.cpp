// TypeScript programs, on the Node.js engine.
#include "support.hpp"

namespace mbfl::test {
namespace {

std::string output_of_typescript(const std::string& source) {
  const auto program = Program::from_source(source, "p.ts");
  return compare(program, Oracle::from_program(program), {}).program;
}

std::vector<std::string> mutated_lines_of(const std::string& source, const std::string& name) {
  std::vector<std::string> lines;
  const auto program = Program::from_source(source, name);
  for (const auto& location : list_mutants(program)) {
    for (const auto& mutant : location.mutants) lines.push_back(show_mutant(program, mutant.id).after);
  }
  return lines;
}

}  // namespace

TEST_CASE("types are gone at run time", "[typescript]") {
  CHECK(output_of_typescript(R"(interface Box<in out T> { item: T }
    type Pair = [a: number, b?: string]
    declare const missing: number
    abstract class Shape<T> implements Box<T> {
      abstract area(): number
      declare item: T
      private static readonly count?: number = 1
      protected name!: string
      public *sides<U>(this: Shape<U>, extra?: number): Iterable<number> { yield Shape.count! }
      [key: string]: unknown
    }
    export default function f(a: number): unknown
    export default function f(a = <number>2): unknown {
      const twice = <T,>(x: T): [
        T, T] => [x, x]
      let b = a as unknown as number
      ;[b] = twice<number>(b! + 1) satisfies number[]
      class Square extends Shape<number> { override area() { return 4 } }
      return [b, [...new Square().sides()], Object.keys(new Square()), typeof missing]
    })") == "[ 3, [ 1 ], [ 'name' ], 'undefined' ]");
}

TEST_CASE("enums, namespaces and parameter properties run", "[typescript]") {
  CHECK(output_of_typescript(R"(enum Level { Low, High = Low + 5, Top, 'no name' = 'x' }
    class Base { constructor(readonly size: number, public unit = 'm') {} }
    class Rod extends Base { constructor(private mass: number) { super(mass * 2) } }
    namespace Rod { export let made = 0; export function make() { made++; return new Rod(1) } }
    namespace A.B { export const c = 1 }
    import c = A.B.c
    export = () => [Level, Rod.make(), Rod.made, c])") ==
        "[ { '0': 'Low', '5': 'High', '6': 'Top', Low: 0, High: 5, Top: 6, 'no name': 'x' }, "
        "Rod { size: 2, unit: 'm', mass: 1 }, 1, 1 ]");
}

TEST_CASE("a field may read a parameter property", "[typescript]") {
  CHECK(
      output_of_typescript(R"(class Pair { static most = 9; #half = this.n / 2; accessor twice: number = this.#half * 4
    constructor(private n: number) {} }
    export default () => [new Pair(3), Pair.most])") == "[ Pair { n: 3, twice: 6 }, 9 ]");
}

TEST_CASE("a TypeScript program is repaired in its own text", "[typescript]") {
  const Scratch scratch;
  const auto write = [&](const std::string& folder, const std::string& comparison) {
    scratch.write(folder + "/main.ts",
                  "import { Options } from 'types-alone'\nimport { isAdult, type Person } from './age.js'\n"
                  "export default (age: number, options?: Options) => isAdult({ age } as Person)\n");
    scratch.write(folder + "/age.ts",
                  "export type Person = { age?: number }\nexport function isAdult(person: Person) {\n"
                  "  return true && person.age! " +
                      comparison + " (18 as number)\n}\n");
  };
  write("new", ">");
  write("old", ">=");
  const Result result = localize(Program::from_file(scratch.path("new/main.ts")),
                                 Oracle::from_file(scratch.path("old/main.ts")), Input::parse("[18]"));
  CHECK(result.ranking[0].file.ends_with("age.ts"));
  CHECK(result.ranking[0].fix.value().after == "  return true && person.age! >= (18 as number)");
}

TEST_CASE("a TypeScript case has its oracle beside it", "[typescript]") {
  const Scratch scratch;
  scratch.write("p.ts", "function f(n: number): number { return n + 1 }");
  scratch.write("p.oracle.ts", "function f(n: number): number { return n + 2 }");
  CHECK(contains(scratch.shell("mbfl-cli run p.ts '[1]'").out, "Oracle: 3"));
}

TEST_CASE("JSX is mutated, but only a project's compiler can run it", "[typescript]") {
  const std::string source = "export const f = (n) => <b id={n < 2} />;";
  CHECK(std::ranges::count(mutated_lines_of(source, "p.jsx"), "export const f = (n) => <b id={n <= 2} />;") == 1);
  CHECK(contains(error_of([&] { output_of(source, "[]", EngineKind::node); }),
                 ":1: JSX needs the project's own compiler"));
}

TEST_CASE("no mutant uses a name that may be a type", "[typescript]") {
  const auto lines = mutated_lines_of(
      "import { Kind, limit } from './x'\nexport function f(a: Kind, b: Kind) {\n  return a + limit\n}", "p.ts");
  CHECK(std::ranges::count(lines, "  return limit + limit") == 1);
  CHECK(std::ranges::none_of(lines, [](const std::string& line) { return contains(line, "Kind +"); }));
}

}  // namespace mbfl::test
