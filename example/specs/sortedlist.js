// A linked list that keeps its integers in order. It ends in a sentinel that holds a largest value,
// so that no search needs to look out for the end. Commands look like ["insert", 7].
function runSortedList(commands) {
  const list = { head: { x: Number.MAX_SAFE_INTEGER, next: null }, size: 0 };
  const results = [];
  for (const command of commands) {
    results.push(execute(list, command[0], command[1]));
  }
  return results;
}

function execute(list, name, x) {
  if (name === 'toArray') return toArray(list);
  if (!Number.isSafeInteger(x) || x === Number.MAX_SAFE_INTEGER) return 'error: bad value';
  if (name === 'insert') return insert(list, x);
  if (name === 'remove') return remove(list, x);
  if (name === 'contains') return contains(list, x);
  return 'error: unknown command';
}

// The first node that holds x or more: the sentinel, if no other does.
function seek(list, x) {
  let node = list.head;
  while (node.x < x) {
    node = node.next;
  }
  return node;
}

// The node found takes the new value, and its old one moves to a new node behind it.
function insert(list, x) {
  const node = seek(list, x);
  node.next = { x: node.x, next: node.next };
  node.x = x;
  list.size++;
  return list.size;
}

// Removes one occurrence.
function remove(list, x) {
  const node = seek(list, x);
  if (node.x !== x) return false;
  node.x = node.next.x;
  node.next = node.next.next;
  list.size--;
  return true;
}

function contains(list, x) {
  return seek(list, x).x === x;
}

function toArray(list) {
  const values = [];
  for (let node = list.head; node.next !== null; node = node.next) {
    values.push(node.x);
  }
  return values;
}
