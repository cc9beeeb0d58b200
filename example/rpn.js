// A calculator for reverse Polish notation, with named variables.
// Commands look like ["eval", "3 4 + 2 *"] or ["let", "rate", "7 100 /"].
function runRpn(commands) {
  const variables = [];
  const results = [];
  for (const command of commands) {
    results.push(execute(variables, command[0], command.slice(1)));
  }
  return results;
}

function execute(variables, name, args) {
  if (name === 'eval') return evaluate(variables, args[0]);
  if (name === 'let') return assign(variables, args[0], args[1]);
  if (name === 'forget') return forget(variables, args[0]);
  if (name === 'variables') return listVariables(variables);
  return 'error: unknown command';
}

// Returns a number, or the text of an error.
function evaluate(variables, expression) {
  if (typeof expression !== 'string') return 'error: bad expression';
  const stack = [];
  for (const token of expression.split(' ')) {
    if (token === '') continue;
    const problem = arity(token) > 0 ? applyOperator(stack, token) : pushOperand(stack, variables, token);
    if (problem !== null) return 'error: ' + problem;
  }
  if (stack.length !== 1) return 'error: ' + stack.length + ' values left';
  return stack[0];
}

function arity(token) {
  if (['+', '-', '*', '/', '%', 'min', 'max', 'swap'].includes(token)) return 2;
  if (['neg', 'abs', 'sqrt', 'dup', 'drop'].includes(token)) return 1;
  return 0;
}

function pushOperand(stack, variables, token) {
  const variable = findVariable(variables, token);
  const value = variable === null ? Number(token) : variable.value;
  if (!Number.isFinite(value)) return 'unknown word ' + token;
  stack.push(value);
  return null;
}

function applyOperator(stack, operator) {
  const needed = arity(operator);
  if (stack.length < needed - 1) return 'stack underflow';
  const top = stack.pop();
  const values = needed === 1 ? unary(operator, top) : binary(operator, stack.pop(), top);
  for (const value of values) {
    if (!Number.isFinite(value)) return 'no result for ' + operator;
    stack.push(value);
  }
  return null;
}

// An operator yields the list of values that replace its operands.
function unary(operator, x) {
  if (operator === 'neg') return [0 - x];
  if (operator === 'abs') return [Math.abs(x)];
  if (operator === 'sqrt') return [Math.sqrt(x)];
  if (operator === 'dup') return [x, x];
  return [];
}

function binary(operator, x, y) {
  if (operator === '+') return [x + y];
  if (operator === '-') return [x - y];
  if (operator === '*') return [x * y];
  if (operator === '/') return [x / y];
  if (operator === '%') return [x % y];
  if (operator === 'min') return [Math.min(x, y)];
  if (operator === 'max') return [Math.max(x, y)];
  return [y, x];
}

function findVariable(variables, name) {
  for (const variable of variables) {
    if (variable.name === name) return variable;
  }
  return null;
}

function isName(name) {
  return typeof name === 'string' && arity(name) === 0 && Number.isNaN(Number(name));
}

function assign(variables, name, expression) {
  if (!isName(name)) return 'error: bad name';
  const value = evaluate(variables, expression);
  if (typeof value === 'number') {
    forget(variables, name);
    variables.push({ name, value });
  }
  return value;
}

function forget(variables, name) {
  const variable = findVariable(variables, name);
  if (variable === null) return false;
  variables.splice(variables.indexOf(variable), 1);
  return true;
}

function listVariables(variables) {
  const lines = [];
  for (const variable of variables) {
    lines.push(variable.name + ' = ' + variable.value);
  }
  return lines.sort();
}
