// Statements aimed at the places where engines differ, in the template language of grammar.js.
//
// `@` is a variable that the scenario declares, `#` a second one. `out` is the function's log.
'use strict';

/** These never throw. */
const SCENARIOS = [
  // Scopes.
  'let @ = <any>;\n{\nconst @ = <any>;\nout.push(@);\n}\nout.push(@);',
  'for (let # = 0; # < 3; #++) {\nlet @;\nout.push(@);\n@ = #;\n}',
  'for (let # = 0; # < 3; #++) {\nvar @;\nout.push(@);\n@ = #;\n}',
  'let @ = <any>;\nfor (let @ = 0, # = 2; @ < #; @++) {\nlet @ = <string>;\nout.push({ @ });\n}\nout.push({ @ });',
  'const @ = <any>;\nfor (const @ of [<list>]) out.push(@);\nout.push(@);',
  'out.push(@);\nif (<boolean>) {\nvar @ = <any>;\n}\nout.push(@);',
  '{\nconst Math = <any>, String = <any>;\nout.push(Math, String);\n}',
  '{\nlet @ = 1;\n}\nout.push(typeof @);',
  'if (false) @ = 1;\nconst @ = <any>;\nif (false) @++;\nout.push(@);',
  // for…of.
  "for (const @ of 'a😀' + <string> + '\\ud83d') out.push(@, @.length);",
  'const # = [<list>];\nfor (const @ of #) {\nif (#.length < 7) #.push(<scalar>);\nout.push(@);\n}',
  'const # = [1, 2, 3, 4, 5];\nfor (const @ of #) out.push(@, #.<pop|shift>());',
  'let # = [1, , 3];\nfor (let @ of #) {\n# = [];\n@ += 1;\nout.push(@);\n}',
  "let @;\nfor (@ of [<list>]);\nfor (var # of 'xy') continue;\nout.push(@, #);",
  'const # = {};\nfor (#.k of [<list>]) out.push(#.k);',
  // Order of evaluation.
  'let @ = <number>;\nout.push(@ <+|-|*|/|%> (@ <=|+=|*=> <number>), @ <+|-|*> @<++|-->, @ <compare> <++|-->@);',
  'let @ = <number>;\n@ <+=|-=|*=> @<++|--> + (@ = <number>);\nout.push(@);',
  'let @ = <number>;\n@ = @<++|-->;\nout.push(@, [@, @++, @], { a: @, b: (@ = 2), @ }, @ + (<boolean> ? @++ : (@ = 9)));',
  'let @ = 0;\nconst # = [5, 6, 7];\n#[@] = @ = 2;\n#[--@] += @++;\n#[@] = @--;\nout.push(#, @);',
  'let @ = [1, 2];\nconst # = @;\n@[0] = @ = [3, 4];\nout.push(#, @[(@ = [5, 6]).length - 1], @.concat((@ = [7])));',
  'let @ = <scalar>;\n@ = [@, @];\n@ = { a: @, b: @.length };\n@ = @.b && @;\nout.push(@);',
  'let @ = <scalar>;\nout.push(@<++|-->, @);',
  // Line ends that stand for semicolons.
  'let @ = <number>\nlet # = @\n++#\nout.push(@, #)',
  // Sorting: equal texts show whether it is stable.
  'const @ = [];\nfor (let # = 0; # < <9|30|70|150>; #++) @.push(# % 2 ? (# * 7) % 11 : String((# * 5) % 11));\nout.push(@.<sort|toSorted>());',
  // Printing.
  'const @ = [];\nfor (let # = 0; # < <6|7|17|28|101|130>; #++) @.push(<#|# * 37.5|-# * #|String(#)|[#]|{ # }>);\nout.push(@);',
  "const @ = [];\nfor (let # = 0; # < <7|12|40>; #++) @.push(<'a'|'日本'|'😀'|'é'>.repeat(# % 4));\nout.push(@);",
  'let @ = <any>;\nfor (let # = 0; # < <3|5|12|40>; #++) @ = # % <1|2|3> ? [@, #] : { <key>: @ };\nout.push(@);',
  'const @ = [<list>];\n@[<4|9|120>] = <any>;\n@.length += <0|1|3>;\nout.push(@, @.slice(<index>));',
  'const @ = [<list>];\n@.length = <0|1|8>;\n@[<string>] = <any>;\nout.push(@);',
  'const @ = [<list>], # = { @ };\n@.push(<@|#>);\nout.push(<@|#>, String(@));',
  "out.push((<string> + '\\n').repeat(<2|9|40>), 'x'.repeat(<15|75|200>) + <string>);",
  "out.push({ ['__proto__']: <scalar> });",
  'out.push(<array>.<keys|values|entries>(), <string>.matchAll(<pattern>));',
];

/** These end the run, or usually do. */
const FAILURES = [
  'out.push(<@|typeof @|{ @ }>);\n<let|const> @ = 1;',
  '<@ = 2|@++|@ += 1>;\nlet @;',
  'let @ = 1;\n{\nlet @ = @ + 1;\n}',
  'const @ = [1];\nfor (const @ of @) out.push(@);',
  'for (let # = 0; # < 2; #++) {\nif (# === 1) out.push(@);\nlet @ = #;\n}',
  'const @ = <number>;\n<@ = 1|@ += 1|@++|--@>;',
  'const @ = 1;\n@ = undeclared;',
  'for (const @ = 0; @ < 2; @++) out.push(@);',
  'for (const @ of [1]) @ = 2;',
  'for (const @ of <5|null|undefined|true|{}|{ length: 1 }>) out.push(@);',
  '<undeclared = 1|out.push(undeclared)|null.a|out.a.b = 1|out.missing()|undefined = 1>;',
  "const @ = 'abc';\n@<[0]|.length|.k> = 1;",
  "<'a'.repeat(-1)|[].with(0, 1)|(1).toString(1)|(1).toFixed(101)|'a'.normalize('x')|out.length = -1|[].sort(1)>;",
  'return endless(0);',
  'throw <any>;',
  'throw out;',
];

module.exports = { FAILURES, SCENARIOS };
