// Light syntax colouring. It guesses where a slash starts a regular expression; a wrong guess costs only colour.

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;

const KEYWORDS = `async await break case catch class const continue default delete do else export extends finally for
  function if import in instanceof let new of return static super switch throw try typeof var void while yield`;

const TOKEN_PATTERNS = {
  comment: [/\/\/.*/, /\/\*[^]*?(?:\*\/|$)/],
  string: [
    /"(?:[^"\\\n]|\\[^])*"?/,
    /'(?:[^'\\\n]|\\[^])*'?/,
    /`(?:[^`\\]|\\[^])*`?/,
    /\/(?<=(?:[(,=:[!&|?;{]|return)\s*\/)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/[a-z]*/,
  ],
  constant: [/(?<![\w$])(?:\d[\w.]*|(?:true|false|null|undefined|NaN|Infinity)(?![\w$]))/],
  keyword: [new RegExp(`(?<![\\w$.])(?:${KEYWORDS.split(/\s+/).join('|')})(?![\\w$])`)],
};

const TOKEN = new RegExp(
  Object.values(TOKEN_PATTERNS)
    .map((patterns) => `(${patterns.map(({ source }) => source).join('|')})`)
    .join('|'),
  'g',
);

/** @typedef {{text: string, spans: Span[]}} StyledText */

/**
 * The lines of `source`, counted as JavaScript counts them.
 * @param {string} source
 * @returns {StyledText[]}
 */
function colouredLines(source) {
  /** @type {StyledText[]} */
  const lines = source.split(LINE_END).map((text) => ({ text, spans: [] }));
  const styles = Object.keys(TOKEN_PATTERNS);
  let line = 0;
  let lineStart = 0;
  for (const token of lines.map(({ text }) => text).join('\n').matchAll(TOKEN)) {
    const style = styles[token.slice(1).findIndex(Boolean)];
    const end = token.index + token[0].length;
    for (;;) {
      const { text, spans } = lines[line];
      if (token.index < lineStart + text.length) {
        spans.push({ start: token.index - lineStart, end: end - lineStart, style });
      }
      if (end <= lineStart + text.length) break;
      lineStart += text.length + 1;
      line++;
    }
  }
  if (lines.length > 1 && lines[lines.length - 1].text === '') lines.pop();
  return lines;
}
