// A priority queue of numbers, kept as a binary min-heap in an array.
// Commands look like ["push", 7] or ["pop"]; each yields one result.
function runHeap(commands) {
  const heap = [];
  const results = [];
  for (const command of commands) {
    results.push(execute(heap, command[0], command[1]));
  }
  return results;
}

function execute(heap, name, value) {
  if (name === 'pop') return pop(heap);
  if (name === 'peek') return peek(heap);
  if (name === 'size') return heap.length;
  if (name === 'height') return height(heap);
  if (!Number.isFinite(value)) return 'error: expected a number';
  if (name === 'push') return push(heap, value);
  if (name === 'has') return heap.includes(value);
  if (name === 'remove') return remove(heap, value);
  if (name === 'smallest') return smallest(heap, value);
  return 'error: unknown command';
}

function push(heap, value) {
  heap.push(value);
  siftUp(heap, heap.length - 1);
  return heap.length;
}

function pop(heap) {
  if (heap.length === 0) return null;
  const top = heap[0];
  const last = heap.pop();
  if (heap.length > 0) {
    heap[0] = last;
    siftDown(heap, 0);
  }
  return top;
}

function peek(heap) {
  return heap.length === 0 ? null : heap[0];
}

function remove(heap, value) {
  const index = heap.indexOf(value);
  if (index < 0) return false;
  const last = heap.pop();
  if (index < heap.length) {
    heap[index] = last;
    siftUp(heap, index);
    siftDown(heap, index);
  }
  return true;
}

// The `count` smallest values in order. The heap stays as it is.
function smallest(heap, count) {
  const copy = heap.slice();
  const values = [];
  while (values.length < count && copy.length > 0) {
    values.push(pop(copy));
  }
  return values;
}

function height(heap) {
  let levels = 0;
  for (let size = heap.length; size > 0; size = Math.floor(size / 2)) {
    levels++;
  }
  return levels;
}

function siftUp(heap, start) {
  let index = start;
  while (index > 0) {
    const parent = Math.floor((index - 1) / 2);
    if (heap[parent] <= heap[index]) break;
    swap(heap, parent, index);
    index = parent;
  }
}

function siftDown(heap, start) {
  let index = start;
  while (index < heap.length) {
    const left = 2 * index + 1;
    const right = 2 * index + 1;
    let least = index;
    if (left < heap.length && heap[left] < heap[least]) {
      least = left;
    }
    if (right < heap.length && heap[right] < heap[least]) {
      least = right;
    }
    if (least === index) break;
    swap(heap, index, least);
    index = least;
  }
}

function swap(heap, i, j) {
  const saved = heap[i];
  heap[i] = heap[j];
  heap[j] = saved;
}
