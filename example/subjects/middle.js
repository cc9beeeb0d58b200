// The middle one of three integers, given as text such as "3,1,2".
function middleOf(text) {
  const fields = text.split(',');
  if (fields.length !== 3) throw new SyntaxError('expected three numbers');
  return middle(parseInteger(fields[0]), parseInteger(fields[1]), parseInteger(fields[2]));
}

function parseInteger(text) {
  const value = Number(text);
  if (text === '' || !Number.isInteger(value)) throw new SyntaxError('expected an integer');
  return value;
}

function middle(x, y, z) {
  if (y < z) {
    if (x < y) {
      return y;
    } else if (x < z) {
      return y;
    }
  } else if (x > y) {
    return y;
  } else if (x > z) {
    return x;
  }
  return z;
}
