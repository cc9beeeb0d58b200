// Converts between numbers and Roman numerals, from I to MMMCMXCIX, and calculates with them.
// Commands look like ["format", 14] or ["add", "XIV", "VI"]; each yields one result.
function runRoman(commands) {
  const results = [];
  for (const command of commands) {
    results.push(execute(command[0], command.slice(1)));
  }
  return results;
}

function execute(name, args) {
  if (name === 'format') return format(args[0]);
  if (name === 'range') return formatRange(args[0], args[1]);
  const values = [];
  for (const numeral of args) {
    if (!isNumeral(numeral)) return 'error: not a numeral';
    values.push(parse(numeral.toUpperCase()));
  }
  if (values.length === 0) return 'error: missing numeral';
  if (name === 'parse') return values[0];
  if (name === 'tidy') return format(values[0]);
  if (name === 'add') return format(sum(values));
  if (name === 'subtract') return format(values[0] - sum(values.slice(1)));
  if (name === 'largest') return format(largest(values));
  return 'error: unknown command';
}

function letterValue(letter) {
  const index = 'IVXLCDM'.indexOf(letter);
  return index < 0 ? 0 : [1, 5, 10, 50, 100, 500, 1000][index];
}

function isNumeral(text) {
  if (typeof text !== 'string' || text === '') return false;
  for (const letter of text.toUpperCase()) {
    if (letterValue(letter) === 0) return false;
  }
  return true;
}

function parse(numeral) {
  let total = 0;
  for (let i = 0; i < numeral.length; i++) {
    const value = letterValue(numeral[i]);
    const next = i + 1 < numeral.length ? letterValue(numeral[i + 1]) : 0;
    if (value <= next) {
      total -= value;
    } else {
      total += value;
    }
  }
  return total;
}

function isInRange(number) {
  return Number.isInteger(number) && number >= 1 && number <= 3999;
}

function format(number) {
  if (!isInRange(number)) return 'error: out of range';
  let numeral = 'M'.repeat(Math.floor(number / 1000));
  numeral += formatDigit(Math.floor(number / 100) % 10, 'C', 'D', 'M');
  numeral += formatDigit(Math.floor(number / 10) % 10, 'X', 'L', 'C');
  numeral += formatDigit(number % 10, 'I', 'V', 'X');
  return numeral;
}

// One decimal digit, given the letters for one, five and ten in its place.
function formatDigit(digit, one, five, ten) {
  if (digit === 9) return one + ten;
  if (digit >= 5) return five + one.repeat(digit - 5);
  if (digit === 4) return one + five;
  return one.repeat(digit);
}

function formatRange(first, last) {
  if (!isInRange(first) || !isInRange(last)) return 'error: out of range';
  if (last - first >= 20) return 'error: range too long';
  const numerals = [];
  for (let number = first; number <= last; number++) {
    numerals.push(format(number));
  }
  return numerals.join(' ');
}

function sum(values) {
  let total = 0;
  for (const value of values) {
    total += value;
  }
  return total;
}

function largest(values) {
  let best = values[0];
  for (const value of values) {
    if (value > best) best = value;
  }
  return best;
}
