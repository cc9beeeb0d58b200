// The expressions of generated programs, as templates by the type that they produce.
//
// `<type>` is an expression of that type, `<$type>` a variable of it that may be assigned, and
// `<a|b>` one of the words, where OR stands for `||`.
// Types are exact, so that a method is never called on the wrong value.
'use strict';

/** @param {TemplateStringsArray} text */
const words = (text) => text.raw[0].trim().split(/\s+/);

/** Templates are separated by line ends or by two spaces. @param {TemplateStringsArray} text */
const templates = (text) => text.raw[0].trim().split(/\s{2,}/);

/** Forms with no operands. Only these types have variables. @type {Record<string, string[]>} */
const LITERALS = {
  number: words`
    0 1 2 3 5 7 10 42 255 (-1) (-7) (-0) 0.5 .25 5. 2.5 (-2.5) 0.1 1.005 1234567.891 1e3 1E-7 1.5e+2 1e21 1e23
    0xff 0XaB 0b101 0B11 0o17 0O7 1_000 1_0.2_5e1_0 0xf_f 2147483647 2147483648 (-2147483648) 4294967296
    140737488355328 4503599627370497 9007199254740991 9007199254740993 0x20000000000001 123456789012345678901234567890
    0.49999999999999994 5e-324 1.7976931348623157e308 NaN Infinity (-Infinity)`,
  string: [
    ...words`
      '' 'a' "b" 'B' 'abc' 'abcabc' 'a,b,,c' '12' '-0' '1e3' '0x1f' '-0x10' '0b11' '0o7' '1_0' '.5' '12px' 'Infinity'
      '9007199254740993' "it's" '"' '\'"' '\'"\x60' '\\' '\n' 'a\tb\r\n' '\0' '\b\f\v' '\x7f\x9f' '\x41\u0042\u{43}' '\q'
      'é' '\xdf' '\xa01\ufeff' '日本語' '😀' 'a😀b' '\ud83d\ude00' '\u{1F600}' '\ud83d' '\ude00' '\u2028' 'e\u0301' '$&' '$$'`,
    "' a b '",
    "'let x; // for (y of z) /*'",
    "'one \\\nline'",
    "'\u2029'",
  ],
  boolean: words`true false`,
  array: words`[] [1,2,3] [3,1,10,2,] ['b','a','B'] [1,,3] [,] [1,,,] [NaN,-0,0] [undefined,null,1] [[1,[2]],[],3] ['1',1,[1]]`,
  object: words`({}) ({a:1,b:2}) ({b:'x',a:[1],}) ({2:0,k:null,1:0}) ({a:{b:{}}})`,
  any: words`null undefined`,
};

/** Operands that stay in ranges where results are small and both engines are defined. @type {Record<string, string[]>} */
const OPERANDS = {
  index: words`0 0 1 1 2 3 5 -1 -2 -9 20 1.9 -0.5 -0 NaN Infinity -Infinity undefined null true '1' 'x' [2] 4294967297`,
  count: words`0 1 2 3 6 2.7 NaN undefined null '2'`,
  radix: words`2 3 7 8 10 16 36 2.9 '16' undefined`,
  slot: words`0 0 1 2 3 6 '1' -0 -1 1.5 'k'`,
  key: words`a b k 'a-b' "it's" '' 0 7 1.50 0x10 0b11 1e21 if let of $ _x é '😀' '\n' '01' 4294967295`,
  latin: words`'' 'a' 'A' 'b' 'B' 'ab' 'aB' 'a-b' 'a_b' '10' '9' 'é' 'É' 'e' 'f' 'ß' 'ss' 'Æ' 'ø' '½' 'Zebra' 'apple'`,
  pattern: words`'' 'a' 'b' 'bc' ',' '.' '\ud83d' 1 undefined null`,
  replacement: words`'' '-' '$&$&' '$$' "$'" '$\x60' '$1' '$' 0 undefined`,
};

/** @type {Record<string, string[]>} */
const FORMS = {
  number: templates`
    (<number> <+|-|*|/|%> <number>)  (<number> <+|-|*|/|%> <number> <+|-|*> <number>)  (<any> <-|*|/|%> <any>)
    (<-|+> <any>)  (- <number>)  (<boolean> ? <number> : <number>)  (<number> <&&|OR> <number>)
    (<$number> <=|+=|-=|*=|/=|%=> <number>)  (<$number><++|-->)  (<++|--><$number>)
    <string>.length  <array>.length  Number(<any>)  Number(<string>)  Number()
    Math.<abs|ceil|floor|round|trunc|sign|sqrt|cbrt|fround|clz32>(<any>)
    Math.<abs|ceil|floor|round|trunc|sign|sqrt|cbrt|fround|clz32>(<number>)
    Math.<sin|cos|tan|asin|acos|atan|sinh|cosh|tanh|asinh|acosh|atanh|exp|expm1|log|log1p|log2|log10>(<number>)
    Math.<pow|atan2|imul|hypot|max|min>(<number>, <number>)  Math.<hypot|max|min>(<list>)
    Math.<E|PI|LN2|LN10|LOG2E|LOG10E|SQRT2|SQRT1_2>
    Number.<EPSILON|MAX_VALUE|MIN_VALUE|MAX_SAFE_INTEGER|MIN_SAFE_INTEGER|NaN|POSITIVE_INFINITY|NEGATIVE_INFINITY>
    Number.<parseInt|parseFloat>(<any>)  Number.parseInt(<string>, <radix>)
    <string>.charCodeAt(<index>)  <string>.<indexOf|lastIndexOf>(<pattern>, <index>)  <string>.search(<pattern>)
    <latin>.localeCompare(<latin>)  <array>.<indexOf|lastIndexOf>(<any>)  <array>.<indexOf|lastIndexOf>(<number>, <index>)
    <array>.<push|unshift>(<scalars>)`,
  string: templates`
    (<string> + <any>)  (<any> + <string>)  (<$string> += <pattern>)  (<boolean> ? <string> : <string>)  (typeof <any>)
    (typeof undeclared)  String(<any>)  String(<number>)  String()
    (<number>).toString(<radix>)  (<number>).<toFixed|toExponential>(<count>)  (<number>).toPrecision(<1|2|7|21|undefined>)
    (<number>).toLocaleString()  <string>.charAt(<index>)  <string>.concat(<list>)  <string>.repeat(<count>)
    <string>.<slice|substring|substr>(<index>)  <string>.<slice|substring|substr>(<index>, <index>)
    <string>.<padStart|padEnd>(<count>)  <string>.<padStart|padEnd>(<count>, <scalar>)
    <string>.<trim|trimStart|trimEnd|trimLeft|trimRight|toString|valueOf|toWellFormed>()
    <string>.<toUpperCase|toLowerCase|toLocaleUpperCase|toLocaleLowerCase>()
    <string>.<replace|replaceAll>(<pattern>, <replacement>)  <latin>.normalize(<undefined|'NFC'|'NFD'|'NFKC'|'NFKD'>)
    <latin>.<anchor|big|blink|bold|fixed|fontcolor|fontsize|italics|link|small|strike|sub|sup>(<string>)
    <array>.<join|toString|toLocaleString>()  <array>.join(<pattern>)`,
  boolean: templates`
    (<any> <compare> <any>)  (<number> <compare> <number>)  (<string> <compare> <string>)  (!<any>)
    (<boolean> <&&|OR> <boolean>)  Array.isArray(<any>)  Number.<isFinite|isInteger|isNaN|isSafeInteger>(<scalar>)
    <string>.<includes|startsWith|endsWith>(<pattern>)  <string>.<includes|startsWith|endsWith>(<pattern>, <index>)
    <string>.isWellFormed()  <array>.includes(<scalar>)  <array>.includes(<scalar>, <index>)`,
  array: templates`
    [<list>]  [<any>, <any>,]  [<any>, , <any>]  <array>.concat(<list>)  <array>.<flat|slice|splice|toSpliced>()
    <array>.<flat|slice|splice|toSpliced>(<index>)  <array>.<slice|splice|toSpliced|copyWithin>(<index>, <index>)
    <array>.<splice|toSpliced>(<index>, <index>, <scalar>, <scalar>)  <array>.copyWithin(<index>, <index>, <index>)
    <array>.<sort|toSorted|reverse|toReversed>()  <array>.fill(<scalar>)  <array>.fill(<scalar>, <index>, <index>)
    <array>.concat(0).with(<0|-1|NaN|'0'>, <any>)  <string>.split(<pattern>)  <string>.split(<pattern>, <index>)`,
  object: templates`
    ({ <key>: <any>, <key>: <any> })  ({ <shorthand>, <key>: <any>, })  ({ <shorthand>, <shorthand> })
    ({ [<scalar>]: <any>, <key>: <any>, [<string>]: <any> })  ({ <key>: <object>, [<$number>++]: <$number> })`,
  any: templates`
    (<any> + <any>)  (<any> <&&|OR> <any>)  (<any> ? <any> : <any>)  <array>[<index>]  <string>[<index>]
    <object>.<a|b|k|if>  <object>[<scalar>]  <array>.at(<index>)  <array>.<pop|shift>()
    <string>.<at|codePointAt>(<index>)  <string>.match(<pattern>)
    (<array>[<slot>] <=|+=|-=|*=|/=|%=> <scalar>)  (<object>.<a|b|k> <=|+=|-=|*=> <scalar>)
    (<array>[<slot>]<++|-->)  (<++|--><object>.a)`,
  iterable: templates`<array>  <array>  <string>  <array>.<keys|values|entries>()  <string>.matchAll(<pattern>)`,
  scalar: templates`<number>  <number>  <string>  <string>  <boolean>  <null|undefined>`,
  compare: ['<', '<=', '>', '>=', '===', '!=='],
};

module.exports = { FORMS, LITERALS, OPERANDS };
