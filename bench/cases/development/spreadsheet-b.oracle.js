// A sheet of columns A-Z and rows 1-99. A cell holds a number, a text, or a formula that starts with "=".
function runSheet(commands) {
  const sheet = { cells: {}, active: [] };
  const results = [];
  for (const command of commands) {
    const place = parseAddress(command[1]);
    if (place === null) {
      results.push('bad address');
    } else if (command[0] === 'set') {
      sheet.cells[addressOf(place)] = command[2];
    } else if (command[0] === 'clear') {
      sheet.cells[addressOf(place)] = undefined;
    } else if (command[0] === 'get') {
      results.push(display(valueAt(sheet, place), command[2]));
    } else if (command[0] === 'source') {
      results.push(sheet.cells[addressOf(place)]);
    } else if (command[0] === 'copy') {
      results.push(copyCell(sheet, place, parseAddress(command[2])));
    } else {
      results.push('unknown command');
    }
  }
  return results;
}

function isDigit(ch) {
  return ch >= '0' && ch <= '9';
}

function isLetter(ch) {
  return ch >= 'A' && ch <= 'Z';
}

function isError(value) {
  return typeof value === 'string' && value.startsWith('#');
}

function parseAddress(text) {
  if (typeof text !== 'string') {
    return null;
  }
  const fixedColumn = text[0] === '$';
  const rest = fixedColumn ? text.slice(1) : text;
  const fixedRow = rest[1] === '$';
  const row = Number(rest.slice(fixedRow ? 2 : 1));
  if (!isLetter(rest[0]) || !Number.isInteger(row) || row < 1 || row > 99) {
    return null;
  }
  return { column: rest.charCodeAt(0) - 65, row, fixedColumn, fixedRow };
}

function columnName(column) {
  return 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[column];
}

function addressOf(place) {
  return columnName(place.column) + place.row;
}

function display(value, decimals) {
  if (typeof value !== 'number') {
    return value === undefined ? '' : value;
  }
  return decimals === undefined ? Number(value.toPrecision(12)) : value.toFixed(decimals);
}

function tokenize(formula) {
  const text = formula.toUpperCase();
  const tokens = [];
  let at = 0;
  while (at < text.length) {
    const start = at;
    const ch = text[at++];
    if (isDigit(ch)) {
      while (isDigit(text[at]) || text[at] === '.') {
        at++;
      }
    } else if (isLetter(ch) || ch === '$') {
      while (isLetter(text[at]) || isDigit(text[at]) || text[at] === '$') {
        at++;
      }
    } else if (['<=', '>=', '<>'].includes(ch + text[at])) {
      at++;
    }
    if (ch !== ' ') {
      tokens.push(text.slice(start, at));
    }
  }
  return tokens;
}

function moveReference(place, columns, rows) {
  const column = place.fixedColumn ? place.column : place.column + columns;
  const row = place.fixedRow ? place.row : place.row + rows;
  if (column < 0 || column > 25 || row < 1 || row > 99) {
    return '#REF';
  }
  return (place.fixedColumn ? '$' : '') + columnName(column) + (place.fixedRow ? '$' : '') + row;
}

function copyCell(sheet, from, to) {
  if (to === null) {
    return 'bad address';
  }
  let content = sheet.cells[addressOf(from)];
  if (typeof content === 'string' && content.startsWith('=')) {
    const moved = [];
    for (const token of tokenize(content)) {
      const place = parseAddress(token);
      moved.push(place === null ? token : moveReference(place, to.column - from.column, to.row - from.row));
    }
    content = moved.join('');
  }
  sheet.cells[addressOf(to)] = content;
  return 'copied';
}

function valueAt(sheet, place) {
  const address = addressOf(place);
  const content = sheet.cells[address];
  if (typeof content !== 'string' || !content.startsWith('=')) {
    return content;
  }
  if (sheet.active.includes(address)) {
    return '#CYCLE';
  }
  if (content.includes('#REF')) {
    return '#REF';
  }
  sheet.active.push(address);
  const parser = { sheet, tokens: tokenize(content.slice(1)), at: 0 };
  const value = comparison(parser);
  sheet.active.pop();
  return parser.at === parser.tokens.length ? value : '#SYNTAX';
}

function accept(parser, choices) {
  const token = parser.tokens[parser.at];
  if (!choices.includes(token)) {
    return null;
  }
  parser.at++;
  return token;
}

function comparison(parser) {
  const left = sum(parser);
  const operator = accept(parser, ['=', '<>', '<', '<=', '>', '>=']);
  return operator === null ? left : combine(operator, left, sum(parser));
}

function sum(parser) {
  let value = product(parser);
  let operator = accept(parser, ['+', '-']);
  while (operator !== null) {
    value = combine(operator, value, product(parser));
    operator = accept(parser, ['+', '-']);
  }
  return value;
}

function product(parser) {
  let value = factor(parser);
  let operator = accept(parser, ['*', '/']);
  while (operator !== null) {
    value = combine(operator, value, factor(parser));
    operator = accept(parser, ['*', '/']);
  }
  return value;
}

function factor(parser) {
  const token = parser.tokens[parser.at++];
  if (token === undefined) {
    return '#SYNTAX';
  }
  if (token === '-') {
    return combine('-', 0, factor(parser));
  }
  if (token === '(') {
    const inner = comparison(parser);
    return accept(parser, [')']) === null ? '#SYNTAX' : inner;
  }
  if (isDigit(token[0])) {
    return accept(parser, ['%']) === null ? Number(token) : Number(token) / 100;
  }
  if (accept(parser, ['(']) !== null) {
    const values = readArguments(parser);
    return accept(parser, [')']) === null ? '#SYNTAX' : callFunction(token, values);
  }
  const place = parseAddress(token);
  return place === null ? '#NAME' : valueAt(parser.sheet, place);
}

function readArguments(parser) {
  let values = [];
  do {
    if (parser.tokens[parser.at + 1] === ':') {
      const first = parseAddress(parser.tokens[parser.at]);
      const last = parseAddress(parser.tokens[parser.at + 2]);
      values = values.concat(rangeValues(parser.sheet, first, last));
      parser.at += 3;
    } else {
      values.push(comparison(parser));
    }
  } while (accept(parser, [',']) !== null);
  return values;
}

function rangeValues(sheet, first, last) {
  if (first === null || last === null) {
    return ['#REF'];
  }
  const values = [];
  for (let row = first.row; row <= last.row; row++) {
    for (let column = first.column; column <= last.column; column++) {
      values.push(valueAt(sheet, { column, row }));
    }
  }
  return values;
}

function combine(operator, left, right) {
  if (isError(left) || isError(right)) {
    return isError(left) ? left : right;
  }
  const a = left === undefined ? 0 : left;
  const b = right === undefined ? 0 : right;
  if (operator === '=' || operator === '<>') {
    return (a === b) === (operator === '=');
  }
  if (typeof a !== 'number' || typeof b !== 'number') {
    return '#VALUE';
  }
  if (operator === '+' || operator === '-') {
    return operator === '+' ? a + b : a - b;
  }
  if (operator === '*') {
    return a * b;
  }
  if (operator === '/') {
    return b === 0 ? '#DIV0' : a / b;
  }
  if (a === b) {
    return operator.endsWith('=');
  }
  return operator.startsWith('<') ? a < b : a > b;
}

function callFunction(name, values) {
  if (name === 'IF') {
    if (isError(values[0])) {
      return values[0];
    }
    return values[0] ? values[1] : values[2];
  }
  const numbers = [];
  let total = 0;
  for (const value of values) {
    if (isError(value)) {
      return value;
    }
    if (typeof value === 'number') {
      numbers.push(value);
      total += value;
    }
  }
  if (name === 'SUM') {
    return total;
  }
  if (name === 'COUNT') {
    return numbers.length;
  }
  if (name === 'AVERAGE') {
    return combine('/', total, numbers.length);
  }
  if (name === 'MIN' || name === 'MAX') {
    return extreme(numbers, name === 'MAX');
  }
  if (name === 'ROUND') {
    return numbers.length === 0 ? '#VALUE' : roundAwayFromZero(numbers[0], numbers[1] || 0);
  }
  return '#NAME';
}

function extreme(numbers, largest) {
  let best = numbers.length > 0 ? numbers[0] : 0;
  for (const number of numbers) {
    best = largest ? Math.max(best, number) : Math.min(best, number);
  }
  return best;
}

function roundAwayFromZero(value, digits) {
  const scale = Math.pow(10, digits);
  return Math.sign(value) * Math.round(Math.abs(value) * scale) / scale;
}
