// Applies sqrt, sin, cos or tan to a decimal, as in "cos(10)" or "sqrt(2.25)".
// The root of a negative number is NaN.
function calculate(text) {
  const open = text.indexOf('(');
  if (open < 0 || !text.endsWith(')')) throw new SyntaxError('expected a call');
  const name = text.slice(0, open);
  const x = parseDecimal(text.slice(open + 1, -1));
  if (name === 'sqrt') return squareRoot(x);
  if (name === 'sin') return Math.sin(x);
  if (name === 'cos') return Math.cos(x);
  if (name === 'tan') return Math.tan(x);
  throw new SyntaxError('unknown function');
}

function parseDecimal(text) {
  const value = Number(text);
  if (text === '' || !Number.isFinite(value)) throw new SyntaxError('expected a decimal');
  return value;
}

function squareRoot(x) {
  if (x <= 0) return x === 0 ? 0 : NaN;
  return newtonRoot(x);
}

// From above, Newton's guesses fall until they reach the root.
function newtonRoot(x) {
  let guess = Math.max(x, 1);
  while (guess > 0) {
    const better = (guess + x / guess) / 2;
    if (better >= guess) return guess;
    guess = better;
  }
  throw new Error('the root does not converge');
}
