// Reads a SARIF log as a consumer must. Section numbers are those of the SARIF 2.1.0 specification.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');

const BYTE_ORDER_MARK = '\ufeff';

/** Where each line starts and, before its line break, ends (3.14.20). */
function linesOf(text, newlineSequences = ['\r\n', '\n']) {
  const lines = [];
  let start = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  for (const match of text.matchAll(new RegExp(newlineSequences.join('|'), 'g'))) {
    lines.push({ start, end: match.index });
    start = match.index + match[0].length;
  }
  return [...lines, { start, end: text.length }];
}

/** The offsets in `text` at which a region starts and ends (3.30.2). */
function spanOf(run, text, { startLine, startColumn = 1, endLine = startLine, endColumn }) {
  assert.equal(run.columnKind, 'utf16CodeUnits');
  const lines = linesOf(text, run.newlineSequences);
  const offsetOf = (number, column) => {
    const line = lines[number - 1];
    assert.ok(line, `a region names line ${number} of a file with ${lines.length}`);
    const offset = column === undefined ? line.end : line.start + column - 1;
    assert.ok(offset <= line.end, `line ${number} has no column ${column}`);
    return offset;
  };
  const span = [offsetOf(startLine, startColumn), offsetOf(endLine, endColumn)];
  assert.ok(span[0] <= span[1], 'a region ends before it starts');
  return span;
}

function readArtifact(root, { uri, uriBaseId }) {
  assert.equal(uriBaseId, '%SRCROOT%');
  assert.doesNotMatch(uri, /^\/|[:?#]/, 'not a relative path');
  return fs.readFileSync(path.join(root, decodeURIComponent(uri)), 'utf8');
}

/** The code that a result points at. `root` is the folder that %SRCROOT% stands for. */
function suspectText(root, run, result) {
  const { artifactLocation, region } = result.locations[0].physicalLocation;
  const text = readArtifact(root, artifactLocation);
  return text.slice(...spanOf(run, text, region));
}

/** The file after a result's fix. Regions are those of the unchanged file (3.57), so the last is replaced first. */
function fixedText(root, run, result) {
  const [{ artifactLocation, replacements }] = result.fixes[0].artifactChanges;
  const original = readArtifact(root, artifactLocation);
  return replacements.reduceRight((text, { deletedRegion, insertedContent }) => {
    const [start, end] = spanOf(run, original, deletedRegion);
    return text.slice(0, start) + (insertedContent?.text ?? '') + text.slice(end);
  }, original);
}

/** A message as it is shown. It may hold no placeholder (3.11.5) and no link (3.11.6). */
function shownText({ text }) {
  const plain = text.replace(/\{\{|\}\}|\\[\\[\]]/g, '_');
  assert.doesNotMatch(plain, /[{}]|\[.*\]\(.*\)/, `a placeholder or a link in ${text}`);
  return text.replace(/\{\{|\}\}|\\[\\[\]]/g, (escape) => escape[1]);
}

module.exports = { fixedText, shownText, suspectText };
