// Reads workflow commands as GitHub's runner does.
'use strict';
const assert = require('node:assert/strict');

const PROPERTIES = ['title', 'file', 'line', 'endLine', 'col', 'endColumn'];

const decodeMessage = (text) => text.replace(/%(0D|0A|25)/g, decodeURIComponent);
const decodeProperty = (text) => text.replace(/%(0D|0A|25|3A|2C)/g, decodeURIComponent);

/** The runner looks for the older `##[command]` only in a line that is not a `::command::`, so every line must be one. */
function parseAnnotation(line) {
  const match = /^::(error|warning|notice) (.*?)::(.*)$/s.exec(line);
  assert.ok(match, `not an annotation: ${line}`);
  const [, level, list, message] = match;
  const annotation = { level, message: decodeMessage(message) };
  for (const property of list.split(',')) {
    const [, name, value] = /^(\w+)=(.+)$/s.exec(property) ?? [];
    assert.ok(PROPERTIES.includes(name) && !(name in annotation), `an unknown or repeated property: ${property}`);
    annotation[name] = decodeProperty(value);
  }
  if ('col' in annotation) assert.equal(annotation.endLine, annotation.line, 'columns are only for one line');
  return annotation;
}

/** A lone carriage return ends a line too. */
function parseAnnotations(output) {
  const lines = output.split(/\r\n|\r|\n/);
  assert.equal(lines.pop(), '', 'the last line has no line break');
  return lines.map(parseAnnotation);
}

module.exports = { parseAnnotations };
