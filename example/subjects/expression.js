// Evaluates arithmetic on integers, such as "2 * (3 + -4) / 5".
// * and / bind more tightly than + and -, and all four group to the left.
function evaluate(text) {
  const reader = { text, position: 0 };
  const value = readSum(reader);
  if (peek(reader) !== '') throw new SyntaxError('expected an operator');
  return value;
}

function readSum(reader) {
  let value = readProduct(reader);
  while (peek(reader) === '+' || peek(reader) === '-') {
    const operator = take(reader);
    const operand = readSum(reader);
    value = operator === '+' ? value + operand : value - operand;
  }
  return value;
}

function readProduct(reader) {
  let value = readFactor(reader);
  while (peek(reader) === '*' || peek(reader) === '/') {
    const operator = take(reader);
    const operand = readFactor(reader);
    value = operator === '*' ? value * operand : divide(value, operand);
  }
  return value;
}

function divide(dividend, divisor) {
  if (divisor === 0) throw new Error('division by zero');
  return dividend / divisor;
}

function readFactor(reader) {
  if (isDigit(peek(reader))) return readInteger(reader);
  const symbol = take(reader);
  if (symbol === '-') return 0 - readFactor(reader);
  if (symbol !== '(') throw new SyntaxError('expected a number');
  const value = readSum(reader);
  if (take(reader) !== ')') throw new SyntaxError('expected a closing parenthesis');
  return value;
}

function readInteger(reader) {
  let value = 0;
  while (isDigit(reader.text.charAt(reader.position))) {
    value = value * 10 + Number(take(reader));
  }
  return value;
}

function isDigit(character) {
  return character >= '0' && character <= '9';
}

// The next character that is not a space, or '' at the end.
function peek(reader) {
  while (reader.text.charAt(reader.position) === ' ') {
    reader.position++;
  }
  return reader.text.charAt(reader.position);
}

function take(reader) {
  const character = peek(reader);
  reader.position++;
  return character;
}
