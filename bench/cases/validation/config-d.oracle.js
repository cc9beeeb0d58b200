// Reads a configuration file in a small TOML-like language: [dotted.sections],
// [[repeated.sections]], strings, numbers with units, lists and inline tables.
// Strings in double quotes may refer to earlier settings as ${section.key}.
function parseConfig(text) {
  const doc = { root: {}, current: null, declared: [], problems: [], settings: 0 };
  doc.current = doc.root;
  for (const line of logicalLines(text)) {
    const cursor = { text: line.text, pos: 0, error: null };
    if (line.text.startsWith('[')) {
      readHeader(doc, cursor);
    } else {
      readSetting(doc, cursor);
    }
    skipSpaces(cursor);
    if (cursor.pos < cursor.text.length) {
      fail(cursor, 'unexpected text at column ' + (cursor.pos + 1));
    }
    if (cursor.error !== null) {
      doc.problems.push('line ' + line.number + ': ' + cursor.error);
    }
  }
  return { values: doc.root, settings: doc.settings, problems: doc.problems };
}

// Drops comments and blank lines, and joins lines that end in a backslash.
function logicalLines(text) {
  const physical = text.split('\n');
  const lines = [];
  let i = 0;
  while (i < physical.length) {
    const number = i + 1;
    let joined = stripComment(physical[i]).trim();
    i++;
    while (joined.endsWith('\\') && i < physical.length) {
      joined = joined.slice(0, -1) + stripComment(physical[i]).trim();
      i++;
    }
    if (joined !== '') {
      lines.push({ number, text: joined });
    }
  }
  return lines;
}

function stripComment(line) {
  let quote = '';
  for (let i = 0; i < line.length; i++) {
    const ch = line[i];
    if (quote === '') {
      if (ch === '#' || ch === ';') {
        return line.slice(0, i);
      }
      if (ch === '"' || ch === "'") {
        quote = ch;
      }
    } else if (ch === '\\' && quote === '"') {
      i++;
    } else if (ch === quote) {
      quote = '';
    }
  }
  return line;
}

function fail(cursor, message) {
  if (cursor.error === null) {
    cursor.error = message;
  }
  return null;
}

function peek(cursor) {
  return cursor.text.charAt(cursor.pos);
}

function skipSpaces(cursor) {
  while (peek(cursor) === ' ' || peek(cursor) === '\t') {
    cursor.pos++;
  }
}

function accept(cursor, token) {
  skipSpaces(cursor);
  if (!cursor.text.startsWith(token, cursor.pos)) {
    return false;
  }
  cursor.pos += token.length;
  return true;
}

function isDigit(ch) {
  return ch >= '0' && ch <= '9';
}

function isWordChar(ch) {
  const lower = ch.toLowerCase();
  return (lower >= 'a' && lower <= 'z') || isDigit(ch) || ch === '_' || ch === '-';
}

function isTable(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function readWord(cursor) {
  skipSpaces(cursor);
  const start = cursor.pos;
  while (isWordChar(peek(cursor))) {
    cursor.pos++;
  }
  return cursor.text.slice(start, cursor.pos);
}

function readPath(cursor) {
  const path = [];
  do {
    const word = readWord(cursor);
    if (word === '' || word.startsWith('__')) {
      return fail(cursor, 'expected a key');
    }
    path.push(word.toLowerCase());
  } while (accept(cursor, '.'));
  return path;
}

// Walks down from a table, making tables as needed. A repeated section stands for its latest entry.
function descend(table, path, cursor) {
  let node = table;
  for (const key of path) {
    if (node[key] === undefined) {
      node[key] = {};
    }
    node = node[key];
    if (Array.isArray(node)) {
      node = node[node.length - 1];
    }
    if (!isTable(node)) {
      return fail(cursor, key + ' is not a section');
    }
  }
  return node;
}

function readHeader(doc, cursor) {
  const repeated = accept(cursor, '[[');
  if (!repeated) {
    accept(cursor, '[');
  }
  doc.current = {};
  const path = readPath(cursor);
  if (path === null || !accept(cursor, repeated ? ']]' : ']')) {
    return fail(cursor, 'unclosed section header');
  }
  const name = path.join('.');
  if (!repeated) {
    if (doc.declared.includes(name)) {
      fail(cursor, 'section ' + name + ' is declared twice');
    }
    doc.declared.push(name);
    doc.current = descend(doc.root, path, cursor) || {};
    return null;
  }
  const parent = descend(doc.root, path.slice(0, -1), cursor);
  if (parent === null) {
    return null;
  }
  const last = path[path.length - 1];
  if (parent[last] === undefined) {
    parent[last] = [];
  }
  if (!Array.isArray(parent[last])) {
    return fail(cursor, name + ' cannot be repeated');
  }
  parent[last].push(doc.current);
  return null;
}

function readSetting(doc, cursor) {
  const path = readPath(cursor);
  const append = accept(cursor, '+=');
  if (path === null || !(append || accept(cursor, '=') || accept(cursor, ':'))) {
    return fail(cursor, 'expected key = value');
  }
  const value = readValue(doc, cursor);
  const key = path.pop();
  const table = cursor.error === null ? descend(doc.current, path, cursor) : null;
  if (table === null) {
    return null;
  }
  if (table[key] === undefined) {
    table[key] = value;
    doc.settings++;
  } else if (append && Array.isArray(table[key])) {
    table[key] = table[key].concat(value);
  } else {
    fail(cursor, key + ' is already set');
  }
  return null;
}

function readValue(doc, cursor) {
  if (accept(cursor, '[')) {
    return readList(doc, cursor);
  }
  if (accept(cursor, '{')) {
    return readInlineTable(doc, cursor);
  }
  const ch = peek(cursor);
  if (ch === '"' || ch === "'") {
    return readString(doc, cursor);
  }
  if (isDigit(ch) || ch === '-' || ch === '+') {
    return readNumber(cursor);
  }
  const word = readWord(cursor);
  if (['true', 'yes', 'on'].includes(word)) {
    return true;
  }
  if (['false', 'no', 'off'].includes(word)) {
    return false;
  }
  if (word === '') {
    return fail(cursor, 'expected a value');
  }
  return word === 'none' ? null : word;
}

function readList(doc, cursor) {
  const items = [];
  while (cursor.error === null && !accept(cursor, ']')) {
    items.push(readValue(doc, cursor));
    if (!accept(cursor, ',') && peek(cursor) !== ']') {
      fail(cursor, 'expected , or ]');
    }
  }
  return items;
}

function readInlineTable(doc, cursor) {
  const table = {};
  while (!accept(cursor, '}')) {
    const key = readWord(cursor);
    if (key === '' || key.startsWith('__') || !accept(cursor, '=')) {
      return fail(cursor, 'malformed inline table');
    }
    table[key.toLowerCase()] = readValue(doc, cursor);
    accept(cursor, ',');
  }
  return table;
}

function readNumber(cursor) {
  const negative = accept(cursor, '-');
  if (!negative) {
    accept(cursor, '+');
  }
  let digits = '';
  while (isDigit(peek(cursor)) || peek(cursor) === '.' || peek(cursor) === '_') {
    digits += peek(cursor);
    cursor.pos++;
  }
  const amount = Number(digits.replaceAll('_', ''));
  if (digits === '' || Number.isNaN(amount)) {
    return fail(cursor, 'malformed number');
  }
  const unit = readWord(cursor).toLowerCase();
  const scales = { ms: 1, s: 1000, m: 60000, h: 3600000, kb: 1024, mb: 1048576 };
  const scale = unit === '' ? 1 : scales[unit];
  if (typeof scale !== 'number') {
    return fail(cursor, 'unknown unit ' + unit);
  }
  return negative ? -amount * scale : amount * scale;
}

function readString(doc, cursor) {
  const quote = peek(cursor);
  const escapes = { n: '\n', t: '\t', '"': '"', '\\': '\\', $: '$' };
  let result = '';
  cursor.pos++;
  while (cursor.pos < cursor.text.length) {
    const ch = peek(cursor);
    cursor.pos++;
    if (ch === quote) {
      return result;
    }
    if (quote === '"' && ch === '\\') {
      result += escapes[peek(cursor)] || fail(cursor, 'unknown escape');
      cursor.pos++;
    } else if (quote === '"' && ch === '$' && peek(cursor) === '{') {
      cursor.pos++;
      result += readReference(doc, cursor);
    } else {
      result += ch;
    }
  }
  return fail(cursor, 'unterminated string');
}

// A reference is looked up in the current section first, then from the top.
function readReference(doc, cursor) {
  const path = readPath(cursor);
  if (path === null || !accept(cursor, '}')) {
    return fail(cursor, 'malformed reference');
  }
  let value = lookup(doc.current, path);
  if (value === undefined) {
    value = lookup(doc.root, path);
  }
  if (value === undefined || isTable(value)) {
    return fail(cursor, 'no setting ' + path.join('.'));
  }
  return Array.isArray(value) ? value.join(',') : String(value);
}

function lookup(table, path) {
  let node = table;
  for (const key of path) {
    if (!isTable(node)) {
      return undefined;
    }
    node = node[key];
  }
  return node;
}
