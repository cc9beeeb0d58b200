// A heap allocator over a simulated address space. Large requests come from a list of
// blocks in address order; small ones from slabs, blocks that are cut into equal slots.
function runHeap(config, commands) {
  const heap = {
    size: config.size,
    limit: config.limit,
    policy: config.policy,
    blocks: [{ start: 0, size: config.size, owner: null }],
    slabs: [],
    objects: [],
    rover: 0,
    peak: 0,
    failures: 0,
  };
  const results = [];
  for (const command of commands) {
    results.push(execute(heap, command));
    heap.peak = Math.max(heap.peak, usedBytes(heap));
  }
  return { results, map: drawMap(heap) };
}

function execute(heap, command) {
  if (command.op === 'alloc') {
    return allocate(heap, command.name, command.size, command.align || 8);
  }
  if (command.op === 'compact') {
    return compact(heap);
  }
  if (command.op === 'trim') {
    return trim(heap);
  }
  if (command.op === 'stats') {
    return statistics(heap);
  }
  const object = findObject(heap, command.name);
  if (object === null) {
    return 'invalid pointer';
  }
  if (command.op === 'free') {
    return release(heap, object);
  }
  if (command.op === 'resize') {
    return resize(heap, object, command.size);
  }
  if (command.op === 'pin') {
    object.pinned = !object.pinned;
    return object.pinned ? 'pinned' : 'unpinned';
  }
  if (command.op === 'where') {
    return addressOf(object);
  }
  return 'unknown command';
}

function alignUp(value, align) {
  return Math.ceil(value / align) * align;
}

function isSize(size) {
  return Number.isInteger(size) && size > 0;
}

function findObject(heap, name) {
  for (const object of heap.objects) {
    if (object.name === name) {
      return object;
    }
  }
  return null;
}

function addressOf(object) {
  if (object.slab !== null) {
    return object.slab.block.start + object.slot * object.slab.slotSize;
  }
  return object.block.start;
}

function fits(block, size, align) {
  const padding = alignUp(block.start, align) - block.start;
  return block.owner === null && block.size >= size + padding;
}

function chooseBlock(heap, size, align) {
  let chosen = null;
  for (const block of heap.blocks) {
    if (!fits(block, size, align)) {
      continue;
    }
    if (heap.policy === 'first' || (heap.policy === 'next' && block.start >= heap.rover)) {
      return block;
    }
    if (chosen === null || (heap.policy === 'best' && block.size < chosen.size)) {
      chosen = block;
    }
  }
  return chosen;
}

// Gives the end of a block back to the heap, if it is worth keeping track of.
function splitTail(heap, block, size) {
  const spare = block.size - size;
  if (spare >= 16) {
    const tail = { start: block.start + size, size: spare, owner: null };
    block.size = size;
    heap.blocks.splice(heap.blocks.indexOf(block) + 1, 0, tail);
    coalesce(heap, tail);
  }
}

function coalesce(heap, block) {
  const at = heap.blocks.indexOf(block);
  const next = heap.blocks[at + 1];
  if (next !== undefined && next.owner === null) {
    block.size += next.size;
    heap.blocks.splice(at + 1, 1);
  }
  if (at > 0 && heap.blocks[at - 1].owner === null) {
    heap.blocks[at - 1].size += block.size;
    heap.blocks.splice(at, 1);
  }
}

function grow(heap) {
  const extra = Math.min(256, heap.limit - heap.size);
  if (extra > 0) {
    const fresh = { start: heap.size, size: extra, owner: null };
    heap.blocks.push(fresh);
    heap.size += extra;
    coalesce(heap, fresh);
  }
  return extra > 0;
}

function takeBlock(heap, size, align, owner) {
  let block = chooseBlock(heap, size, align);
  while (block === null && grow(heap)) {
    block = chooseBlock(heap, size, align);
  }
  if (block === null) {
    heap.failures++;
    return null;
  }
  const padding = alignUp(block.start, align) - block.start;
  if (padding > 0) {
    heap.blocks.splice(heap.blocks.indexOf(block), 0, { start: block.start, size: padding, owner: null });
    block.start += padding;
    block.size -= padding;
  }
  block.owner = owner;
  splitTail(heap, block, size);
  heap.rover = block.start + block.size;
  return block;
}

function freeBlock(heap, block) {
  block.owner = null;
  coalesce(heap, block);
}

function slabWithRoom(heap, slotSize) {
  for (const slab of heap.slabs) {
    if (slab.slotSize === slotSize && slab.taken.includes(false)) {
      return slab;
    }
  }
  const owner = { name: 'slab' + slotSize, pinned: true, align: 8 };
  const block = takeBlock(heap, slotSize * 4, 8, owner);
  if (block === null) {
    return null;
  }
  heap.slabs.push({ block, slotSize, taken: [false, false, false, false] });
  return heap.slabs[heap.slabs.length - 1];
}

// Finds room for an object. Leaves it as it was when there is none.
function place(heap, object, size) {
  if (size <= 32 && object.align === 8) {
    const slab = slabWithRoom(heap, size <= 16 ? 16 : 32);
    if (slab === null) {
      return false;
    }
    object.slab = slab;
    object.slot = slab.taken.indexOf(false);
    object.block = null;
    slab.taken[object.slot] = true;
  } else {
    const block = takeBlock(heap, alignUp(size, 8), object.align, object);
    if (block === null) {
      return false;
    }
    object.block = block;
    object.slab = null;
  }
  object.size = size;
  return true;
}

function vacate(heap, block, slab, slot) {
  if (slab === null) {
    freeBlock(heap, block);
    return;
  }
  slab.taken[slot] = false;
  if (!slab.taken.includes(true)) {
    heap.slabs.splice(heap.slabs.indexOf(slab), 1);
    freeBlock(heap, slab.block);
  }
}

function allocate(heap, name, size, align) {
  if (!isSize(size) || ![8, 16, 32, 64].includes(align)) {
    return 'bad request';
  }
  if (findObject(heap, name) !== null) {
    return 'name in use';
  }
  const object = { name, size, align, pinned: false, block: null, slab: null, slot: 0 };
  if (!place(heap, object, size)) {
    return 'out of memory';
  }
  heap.objects.push(object);
  return addressOf(object);
}

function release(heap, object) {
  vacate(heap, object.block, object.slab, object.slot);
  heap.objects.splice(heap.objects.indexOf(object), 1);
  return 'freed ' + object.size;
}

function resizeInPlace(heap, object, size) {
  if (object.slab !== null) {
    return size <= object.slab.slotSize;
  }
  const block = object.block;
  const needed = alignUp(size, 8);
  if (needed > block.size) {
    const at = heap.blocks.indexOf(block);
    const next = heap.blocks[at + 1];
    if (next === undefined || next.owner !== null || block.size + next.size < needed) {
      return false;
    }
    block.size += next.size;
    heap.blocks.splice(at + 1, 1);
  }
  splitTail(heap, block, needed);
  return true;
}

function resize(heap, object, size) {
  if (!isSize(size)) {
    return 'bad request';
  }
  if (resizeInPlace(heap, object, size)) {
    object.size = size;
    return addressOf(object);
  }
  if (object.pinned) {
    return 'cannot move';
  }
  const old = { block: object.block, slab: object.slab, slot: object.slot };
  if (!place(heap, object, size)) {
    return 'out of memory';
  }
  vacate(heap, old.block, old.slab, old.slot);
  return addressOf(object);
}

// Slides every block that is not pinned towards address 0.
function compact(heap) {
  const packed = [];
  let end = 0;
  let moved = 0;
  for (const block of heap.blocks) {
    if (block.owner === null) {
      continue;
    }
    const start = block.owner.pinned ? block.start : alignUp(end, block.owner.align);
    if (start > end) {
      packed.push({ start: end, size: start - end, owner: null });
    }
    if (start !== block.start) {
      moved += block.size;
      block.start = start;
    }
    packed.push(block);
    end = start + block.size;
  }
  if (end < heap.size) {
    packed.push({ start: end, size: heap.size - end, owner: null });
  }
  heap.blocks = packed;
  heap.rover = 0;
  return moved;
}

// Returns whole free pages at the top of the heap to the system.
function trim(heap) {
  const top = heap.blocks[heap.blocks.length - 1];
  const keep = Math.max(256, alignUp(top.start, 256));
  if (top.owner !== null || keep >= heap.size) {
    return 0;
  }
  const returned = heap.size - keep;
  heap.size = keep;
  top.size -= returned;
  if (top.size === 0) {
    heap.blocks.pop();
  }
  return returned;
}

function usedBytes(heap) {
  let used = 0;
  for (const block of heap.blocks) {
    used += block.owner === null ? 0 : block.size;
  }
  return used;
}

function statistics(heap) {
  const free = heap.size - usedBytes(heap);
  let largest = 0;
  for (const block of heap.blocks) {
    if (block.owner === null && block.size > largest) {
      largest = block.size;
    }
  }
  const fragmentation = free === 0 ? 0 : Math.round(100 * (1 - largest / free));
  return { size: heap.size, free, largest, fragmentation, peak: heap.peak, failures: heap.failures };
}

function drawMap(heap) {
  const parts = [];
  for (const block of heap.blocks) {
    parts.push(block.start + '+' + block.size + ':' + (block.owner === null ? 'free' : block.owner.name));
  }
  return parts.join(' ');
}
