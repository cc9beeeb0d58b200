// Code on the page: lines with colours and marks, excerpts, and edits.

/** A longer line is cut down to the part around its mark. */
const LONGEST_LINE = 400;
const LONGEST_EXCERPT = 12;

/**
 * The same spans, for a text that starts at `offset`.
 * @param {number} offset
 * @param {Span[]} spans
 */
function countedFrom(offset, spans) {
  return spans.map(({ start, end, style }) => ({ start: start - offset, end: end - offset, style }));
}

/**
 * The text from `from` to `to`, with an ellipsis for what is left out. Spans may overlap.
 * @param {StyledText} styled
 * @returns {Child[]}
 */
function painted({ text, spans }, from = 0, to = text.length) {
  const [first, last] = [boundary(text, from), boundary(text, to)];
  const shown = spans.filter(({ start, end }) => end > first && start < last);
  const edges = shown.flatMap(({ start, end }) => [clamp(start, first, last), clamp(end, first, last)]);
  const cuts = [...new Set([first, last, ...edges])].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, i) => {
    const styles = shown.filter((span) => span.start < end && span.end > cuts[i]).map(({ style }) => style);
    const piece = text.slice(cuts[i], end);
    return styles.length > 0 ? el('span', styles.join(' '), piece) : piece;
  });
  const ellipsis = () => el('span', 'quiet', '…');
  return [first > 0 && ellipsis(), ...pieces, last < text.length && ellipsis()];
}

/**
 * @param {StyledText} line
 * @param {Span[]} marks
 * @param {number} margin How much indentation to leave out.
 */
function codeLine(line, marks, margin = 0) {
  const text = line.text.slice(margin);
  const spans = countedFrom(margin, [...line.spans, ...marks]);
  const mark = (marks[0]?.start ?? 0) - margin;
  const from = text.length > LONGEST_LINE && mark > LONGEST_LINE / 2 ? mark - 40 : 0;
  return el('span', 'text', painted({ text, spans }, from, from + LONGEST_LINE));
}

/**
 * The indentation that all of `lines` have.
 * @param {StyledText[]} lines
 */
function marginOf(lines) {
  const indents = lines.map(({ text }) => text.search(/[^ \t]/)).filter((indent) => indent >= 0);
  return indents.length > 0 ? Math.min(...indents) : 0;
}

/**
 * The part of a suspect expression that lies on a line: one span or none.
 * @param {Suspect} suspect
 * @param {number} number
 * @param {string} text
 * @returns {Span[]}
 */
function suspectMarks({ at }, number, text) {
  if (number < at.line || number > at.endLine) return [];
  const start = number === at.line ? at.column - 1 : Math.max(0, text.search(/\S/));
  return [{ start, end: number === at.endLine ? at.endColumn - 1 : text.length, style: 'suspect' }];
}

/**
 * The suspect expression among its neighbours.
 * @param {Suspect} suspect
 * @param {StyledText[]} fileLines
 */
function excerpt(suspect, fileLines) {
  const first = Math.max(1, suspect.at.line - 2);
  const lines = fileLines.slice(first - 1, Math.min(suspect.at.endLine + 2, first + LONGEST_EXCERPT - 1));
  const margin = marginOf(lines);
  const rows = lines.map((line, i) => {
    const marks = suspectMarks(suspect, first + i, line.text);
    const gutter = el('span', 'gutter', String(first + i));
    return el('div', marks.length > 0 ? 'row marked' : 'row', gutter, codeLine(line, marks, margin));
  });
  return el('div', 'code block', rows);
}

/**
 * The lines before and after an edit, with the words that change marked.
 * @param {{before: string, after: string}} edit
 */
function editView({ before, after }) {
  const sides = [before, after].map((text) => (text === '' ? [] : colouredLines(text)));
  const [old, edited] = sides.map((lines) => lines.map(({ text }) => text).join('\n'));
  const changes = old && edited ? difference(old, edited).sides : [[], []];
  const margin = marginOf(sides.flat());
  const rows = sides.flatMap((lines, side) => {
    let offset = 0;
    return lines.map((line) => {
      const marks = countedFrom(offset, changes[side]).filter(({ start, end }) => end > 0 && start < line.text.length);
      offset += line.text.length + 1;
      const code = codeLine(line, marks, margin);
      return side === 0
        ? el('del', 'row wrong', el('span', 'gutter', '−'), code)
        : el('ins', 'row right', el('span', 'gutter', '+'), code);
    });
  });
  return el('div', 'code block edit', rows);
}
