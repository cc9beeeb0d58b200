// A set of points on the number line, kept as a sorted list of half-open intervals.
// Commands look like ["add", 9, 12] or ["contains", 10]; each yields one result.
function runIntervals(commands) {
  const set = { intervals: [] };
  const results = [];
  for (const command of commands) {
    results.push(execute(set, command[0], command[1], command[2]));
  }
  return results;
}

function execute(set, name, start, end) {
  if (name === 'list') return describe(set.intervals);
  if (name === 'total') return totalLength(set.intervals);
  if (name === 'longest') return longest(set.intervals);
  if (name === 'contains') return contains(set.intervals, start);
  if (!isRange(start, end)) return 'error: bad range';
  const range = { start, end };
  if (name === 'add') return add(set, range);
  if (name === 'remove') return remove(set, range);
  if (name === 'covered') return totalLength(clip(set.intervals, range));
  if (name === 'gaps') return describe(gaps(set.intervals, range));
  return 'error: unknown command';
}

function isRange(start, end) {
  return Number.isFinite(start) && Number.isFinite(end) && start < end;
}

function add(set, range) {
  let position = 0;
  while (position < set.intervals.length && set.intervals[position].start < range.start) {
    position++;
  }
  set.intervals.splice(position, 0, range);
  set.intervals = merge(set.intervals);
  return totalLength(set.intervals);
}

function merge(sorted) {
  const merged = [];
  for (const interval of sorted) {
    const previous = merged[merged.length - 1];
    if (previous !== undefined && interval.start < previous.end) {
      previous.end = Math.max(previous.end, interval.end);
    } else {
      merged.push(interval);
    }
  }
  return merged;
}

function remove(set, range) {
  const before = clip(set.intervals, { start: -Infinity, end: range.start });
  const after = clip(set.intervals, { start: range.end, end: Infinity });
  set.intervals = before.concat(after);
  return totalLength(set.intervals);
}

// The parts of the intervals that lie inside the range.
function clip(intervals, range) {
  const parts = [];
  for (const interval of intervals) {
    const start = Math.max(interval.start, range.start);
    const end = Math.min(interval.end, range.end);
    if (start < end) parts.push({ start, end });
  }
  return parts;
}

// The parts of the range that no interval covers.
function gaps(intervals, range) {
  const free = [];
  let cursor = range.start;
  for (const part of clip(intervals, range)) {
    if (cursor < part.start) free.push({ start: cursor, end: part.start });
    cursor = part.end;
  }
  if (cursor < range.end) free.push({ start: cursor, end: range.end });
  return free;
}

function contains(intervals, point) {
  for (const interval of intervals) {
    if (interval.start <= point && point < interval.end) return true;
  }
  return false;
}

function lengthOf(interval) {
  return interval.end - interval.start;
}

function totalLength(intervals) {
  let total = 0;
  for (const interval of intervals) {
    total += lengthOf(interval);
  }
  return total;
}

function longest(intervals) {
  let best = 0;
  for (const interval of intervals) {
    best = Math.max(best, lengthOf(interval));
  }
  return best;
}

function describe(intervals) {
  const texts = [];
  for (const interval of intervals) {
    texts.push('[' + interval.start + ', ' + interval.end + ')');
  }
  return texts.join(' ');
}
