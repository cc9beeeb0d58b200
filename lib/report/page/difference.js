// Where two texts differ, word by word.

/** Beyond this many pairs of words, all between the first and the last difference counts as changed. */
const MAX_WORD_PAIRS = 1_000_000;

/** @param {string} text */
function wordsOf(text) {
  return text.match(/\d+\.\d+|[\p{L}\p{N}_$]+|[=!<>&|+*?-]+| +|[^]/gu) ?? [];
}

/**
 * Which words of each side belong to a longest common subsequence.
 * @param {string[]} left
 * @param {string[]} right
 */
function commonWords(left, right) {
  const kept = [left.map(() => false), right.map(() => false)];
  if (left.length * right.length > MAX_WORD_PAIRS) return kept;
  const width = right.length + 1;
  const longest = new Uint16Array((left.length + 1) * width);
  for (let i = left.length - 1; i >= 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      const at = i * width + j;
      if (left[i] === right[j]) longest[at] = longest[at + width + 1] + 1;
      else longest[at] = Math.max(longest[at + width], longest[at + 1]);
    }
  }
  for (let i = 0, j = 0; i < left.length && j < right.length; ) {
    if (left[i] === right[j]) kept[0][i++] = kept[1][j++] = true;
    else if (longest[(i + 1) * width + j] >= longest[i * width + j + 1]) i++;
    else j++;
  }
  return kept;
}

/**
 * @param {string[]} words
 * @param {boolean[]} kept
 * @param {number} offset Where the first word starts.
 */
function changedSpans(words, kept, offset) {
  /** @type {Span[]} */
  const spans = [];
  words.forEach((word, i) => {
    const start = offset;
    offset += word.length;
    if (kept[i]) return;
    const last = spans.at(-1);
    const onlyBlankBetween = last?.end === start - 1 && words[i - 1] === ' ';
    if (last && (last.end === start || onlyBlankBetween)) last.end = offset;
    else spans.push({ start, end: offset, style: 'changed' });
  });
  return spans;
}

/**
 * What each side has that the other lacks, and the offset of the first word that differs.
 * @param {string} leftText
 * @param {string} rightText
 */
function difference(leftText, rightText) {
  const [left, right] = [wordsOf(leftText), wordsOf(rightText)];
  const shorter = Math.min(left.length, right.length);
  let head = 0;
  let tail = 0;
  let first = 0;
  while (head < shorter && left[head] === right[head]) first += left[head++].length;
  while (head + tail < shorter && left.at(-1 - tail) === right.at(-1 - tail)) tail++;
  const middles = [left, right].map((words) => words.slice(head, words.length - tail));
  const kept = commonWords(middles[0], middles[1]);
  return { first, sides: middles.map((words, side) => changedSpans(words, kept[side], first)) };
}
