// Decides which paths an ignore file leaves out. Both arguments are text, one entry a line.
// Patterns know * ? ** [a-z] [!a-z] [[:digit:]] {a,b} {1..3} and backslash escapes. A leading
// ! takes a path back in, a leading / anchors, and a trailing / matches only directories.
function filterPaths(ignoreFile, listing) {
  const rules = parseRules(ignoreFile);
  const kept = [];
  const ignored = [];
  const seen = [];
  for (const line of listing.split('\n')) {
    const entry = parsePath(line.trim());
    if (entry === null) {
      continue;
    }
    const path = entry.segments.join('/') + (entry.directory ? '/' : '');
    if (seen.includes(path)) {
      continue;
    }
    seen.push(path);
    const rule = decide(rules, entry);
    if (rule === null || rule.negated) {
      kept.push(path);
    } else {
      ignored.push(path + ' (line ' + rule.line + ')');
    }
  }
  return { kept, ignored, unused: unusedLines(rules) };
}

function parsePath(text) {
  const segments = [];
  const unified = text.replaceAll('\\', '/');
  for (const part of unified.split('/')) {
    if (part === '..') {
      if (segments.length === 0) {
        return null;
      }
      segments.pop();
    } else if (part !== '' && part !== '.') {
      segments.push(part);
    }
  }
  if (segments.length === 0) {
    return null;
  }
  return { segments, directory: unified.endsWith('/') };
}

function parseRules(text) {
  const rules = [];
  const lines = text.split('\n');
  let foldCase = false;
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i].trim();
    if (line.startsWith('#case ')) {
      foldCase = line.slice(6) === 'ignore';
    } else if (line !== '' && line[0] !== '#') {
      rules.push(parseRule(line, i + 1, foldCase));
    }
  }
  return rules;
}

function parseRule(source, line, foldCase) {
  const rule = { line, foldCase, negated: false, directoryOnly: false, patterns: [], hits: 0 };
  let body = foldCase ? source.toLowerCase() : source;
  if (body.startsWith('!')) {
    rule.negated = true;
    body = body.slice(1);
  }
  if (body.endsWith('/')) {
    rule.directoryOnly = true;
    body = body.slice(0, -1);
  }
  for (const variant of expandBraces(body)) {
    const parts = variant.includes('/') ? [] : [null];
    for (const piece of variant.split('/')) {
      if (piece === '**') {
        parts.push(null);
      } else if (piece !== '') {
        parts.push(tokenize(piece));
      }
    }
    rule.patterns.push(parts);
  }
  return rule;
}

// Finds the first outermost pair of braces and the choices between them.
function findGroup(text) {
  let choices = [];
  let depth = 0;
  let open = -1;
  let from = -1;
  for (let i = 0; i < text.length; i++) {
    const ch = text[i];
    if (ch === '\\') {
      i++;
    } else if (ch === '{') {
      if (depth === 0) {
        open = i;
        from = i + 1;
        choices = [];
      }
      depth++;
    } else if (ch === ',' && depth === 1) {
      choices.push(text.slice(from, i));
      from = i + 1;
    } else if (ch === '}' && depth > 0) {
      depth--;
      if (depth === 0) {
        choices.push(text.slice(from, i));
        return { open, close: i, choices };
      }
    }
  }
  return null;
}

function expandRange(text) {
  const ends = text.split('..');
  const first = Number(ends[0]);
  const last = Number(ends[1]);
  if (ends.length !== 2 || !Number.isInteger(first) || !Number.isInteger(last) || Math.abs(last - first) > 50) {
    return [text];
  }
  const width = ends[0].startsWith('0') ? ends[0].length : 0;
  const values = [];
  for (let n = Math.min(first, last); n <= Math.max(first, last); n++) {
    values.push(String(n).padStart(width, '0'));
  }
  return values;
}

function expandBraces(text) {
  const group = findGroup(text);
  if (group === null) {
    return [text];
  }
  const head = text.slice(0, group.open);
  const tail = text.slice(group.close + 1);
  const choices = group.choices.length === 1 ? expandRange(group.choices[0]) : group.choices;
  let variants = [];
  for (const choice of choices) {
    variants = variants.concat(expandBraces(head + choice + tail));
  }
  return variants;
}

function namedRanges(name) {
  if (name === 'digit') {
    return [['0', '9']];
  }
  if (name === 'upper') {
    return [['A', 'Z']];
  }
  if (name === 'lower') {
    return [['a', 'z']];
  }
  return name === 'alpha' ? [['a', 'z'], ['A', 'Z']] : [];
}

// Reads a character class that opens at start. Gives null if it never closes.
function readClass(text, start) {
  let i = start + 1;
  const inverted = text[i] === '!' || text[i] === '^';
  if (inverted) {
    i++;
  }
  const first = i;
  let ranges = [];
  while (i < text.length) {
    if (text[i] === ']' && i > first) {
      return { kind: 'class', inverted, ranges, end: i + 1 };
    }
    const nameEnd = text.startsWith('[:', i) ? text.indexOf(':]', i + 2) : -1;
    if (nameEnd >= 0) {
      ranges = ranges.concat(namedRanges(text.slice(i + 2, nameEnd)));
      i = nameEnd + 2;
    } else if (text[i + 1] === '-' && i + 2 < text.length && text[i + 2] !== ']') {
      ranges.push([text[i], text[i + 2]]);
      i += 3;
    } else {
      ranges.push([text[i], text[i]]);
      i++;
    }
  }
  return null;
}

function tokenize(text) {
  const tokens = [];
  let i = 0;
  while (i < text.length) {
    const ch = text[i];
    const set = ch === '[' ? readClass(text, i) : null;
    if (set !== null) {
      tokens.push(set);
      i = set.end;
    } else if (ch === '\\' && i + 1 < text.length) {
      tokens.push({ kind: 'char', ch: text[i + 1] });
      i += 2;
    } else if (ch === '*' || ch === '?') {
      tokens.push({ kind: ch === '*' ? 'star' : 'any' });
      i++;
    } else {
      tokens.push({ kind: 'char', ch });
      i++;
    }
  }
  return tokens;
}

function matchesChar(token, ch) {
  if (token.kind === 'any') {
    return true;
  }
  if (token.kind === 'char') {
    return token.ch === ch;
  }
  for (const range of token.ranges) {
    if (ch >= range[0] && ch <= range[1]) {
      return !token.inverted;
    }
  }
  return token.inverted;
}

function matchesName(tokens, name) {
  let t = 0;
  let n = 0;
  let star = -1;
  let resume = 0;
  while (n < name.length) {
    if (t < tokens.length && tokens[t].kind === 'star') {
      star = t;
      resume = n;
      t++;
    } else if (t < tokens.length && matchesChar(tokens[t], name[n])) {
      t++;
      n++;
    } else if (star >= 0) {
      resume++;
      n = resume;
      t = star + 1;
    } else {
      return false;
    }
  }
  while (t < tokens.length && tokens[t].kind === 'star') {
    t++;
  }
  return t === tokens.length;
}

// A null part stands for any number of directories; at the end, for at least one name.
function matchesPath(parts, p, segments, s) {
  if (p === parts.length) {
    return s === segments.length;
  }
  if (parts[p] === null) {
    if (p === parts.length - 1) {
      return s < segments.length;
    }
    for (let next = s; next < segments.length; next++) {
      if (matchesPath(parts, p + 1, segments, next)) {
        return true;
      }
    }
    return false;
  }
  return s < segments.length && matchesName(parts[p], segments[s]) && matchesPath(parts, p + 1, segments, s + 1);
}

function applies(rule, segments, directory) {
  if (rule.directoryOnly && !directory) {
    return false;
  }
  const names = rule.foldCase ? segments.join('/').toLowerCase().split('/') : segments;
  for (const parts of rule.patterns) {
    if (matchesPath(parts, 0, names, 0)) {
      return true;
    }
  }
  return false;
}

// The last rule that applies wins, but nothing comes back from inside an ignored directory.
function decide(rules, entry) {
  let winner = null;
  for (let depth = 1; depth <= entry.segments.length; depth++) {
    const prefix = entry.segments.slice(0, depth);
    const directory = depth < entry.segments.length || entry.directory;
    winner = null;
    for (let i = rules.length - 1; i >= 0 && winner === null; i--) {
      if (applies(rules[i], prefix, directory)) {
        winner = rules[i];
        winner.hits++;
      }
    }
    if (winner !== null && !winner.negated) {
      break;
    }
  }
  return winner;
}

function unusedLines(rules) {
  const lines = [];
  for (const rule of rules) {
    if (rule.hits === 0) {
      lines.push(rule.line);
    }
  }
  return lines;
}
