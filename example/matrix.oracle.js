// A matrix calculator. A matrix is a list of rows of numbers.
// Commands carry their operands, as in ["scale", [[1, 2], [3, 4]], 10].
function runMatrix(commands) {
  const results = [];
  for (const command of commands) {
    results.push(execute(command[0], command[1], command[2]));
  }
  return results;
}

function execute(name, a, b) {
  if (!isMatrix(a)) return 'error: not a matrix';
  if (name === 'transpose') return transpose(a);
  if (name === 'scale') return Number.isFinite(b) ? scale(a, b) : 'error: not a number';
  if (name === 'trace') return isSquare(a) ? trace(a) : 'error: not square';
  if (name === 'determinant') return isSquare(a) ? determinant(a) : 'error: not square';
  if (name !== 'add' && name !== 'multiply') return 'error: unknown command';
  if (!isMatrix(b)) return 'error: not a matrix';
  return name === 'add' ? add(a, b) : multiply(a, b);
}

function isMatrix(value) {
  if (!Array.isArray(value) || value.length === 0) return false;
  for (const row of value) {
    if (!Array.isArray(row) || row.length === 0 || row.length !== width(value)) return false;
    for (const cell of row) {
      if (!Number.isFinite(cell)) return false;
    }
  }
  return true;
}

function height(matrix) {
  return matrix.length;
}

function width(matrix) {
  return matrix[0].length;
}

function isSquare(matrix) {
  return height(matrix) === width(matrix);
}

function zeros(rows, columns) {
  const matrix = [];
  for (let i = 0; i < rows; i++) {
    const row = [];
    for (let j = 0; j < columns; j++) {
      row.push(0);
    }
    matrix.push(row);
  }
  return matrix;
}

function transpose(matrix) {
  const flipped = zeros(width(matrix), height(matrix));
  for (let i = 0; i < height(matrix); i++) {
    for (let j = 0; j < width(matrix); j++) {
      flipped[j][i] = matrix[i][j];
    }
  }
  return flipped;
}

function scale(matrix, factor) {
  const scaled = zeros(height(matrix), width(matrix));
  for (let i = 0; i < height(matrix); i++) {
    for (let j = 0; j < width(matrix); j++) {
      scaled[i][j] = matrix[i][j] * factor;
    }
  }
  return scaled;
}

function add(a, b) {
  if (height(a) !== height(b) || width(a) !== width(b)) return 'error: shapes do not fit';
  const sum = zeros(height(a), width(a));
  for (let i = 0; i < height(a); i++) {
    for (let j = 0; j < width(a); j++) {
      sum[i][j] = a[i][j] + b[i][j];
    }
  }
  return sum;
}

function multiply(a, b) {
  if (width(a) !== height(b)) return 'error: shapes do not fit';
  const rows = height(a);
  const inner = width(a);
  const columns = width(b);
  const product = zeros(rows, columns);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) {
      for (let k = 0; k < inner; k++) {
        product[i][j] += a[i][k] * b[k][j];
      }
    }
  }
  return product;
}

function trace(matrix) {
  let total = 0;
  for (let i = 0; i < height(matrix); i++) {
    total += matrix[i][i];
  }
  return total;
}

// Laplace expansion along the first row.
function determinant(matrix) {
  if (height(matrix) === 1) return matrix[0][0];
  let total = 0;
  let sign = 1;
  for (let j = 0; j < width(matrix); j++) {
    total += sign * matrix[0][j] * determinant(minor(matrix, j));
    sign = -sign;
  }
  return total;
}

// The matrix without its first row and the given column.
function minor(matrix, column) {
  const rest = [];
  for (const row of matrix.slice(1)) {
    rest.push(row.slice(0, column).concat(row.slice(column + 1)));
  }
  return rest;
}
