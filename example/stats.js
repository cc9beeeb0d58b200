// Descriptive statistics over a growing sample of numbers.
// Commands look like ["add", 12.5] or ["mean"]; each yields one result.
function runStats(commands) {
  const sample = [];
  const results = [];
  for (const command of commands) {
    results.push(execute(sample, command[0], command[1]));
  }
  return results;
}

function execute(sample, name, argument) {
  if (name === 'add') return add(sample, argument);
  if (name === 'remove') return remove(sample, argument);
  if (name === 'count') return sample.length;
  if (sample.length === 0) return 'error: no data';
  if (name === 'mean') return round(mean(sample));
  if (name === 'deviation') return round(deviation(sample));
  if (name === 'median') return median(sortedCopy(sample));
  if (name === 'mode') return mode(sortedCopy(sample));
  if (name === 'range') return range(sortedCopy(sample));
  if (name === 'percentile') return percentile(sortedCopy(sample), argument);
  return 'error: unknown command';
}

function add(sample, value) {
  if (!Number.isFinite(value)) return 'error: not a number';
  sample.push(value);
  return sample.length;
}

function remove(sample, value) {
  const index = sample.indexOf(value);
  if (index < 0) return 'error: not in the sample';
  sample.splice(index, 1);
  return sample.length;
}

function sortedCopy(values) {
  const sorted = [];
  for (const value of values) {
    let position = sorted.length;
    while (position > 0 && sorted[position - 1] > value) {
      position--;
    }
    sorted.splice(position, 0, value);
  }
  return sorted;
}

function round(value) {
  return Math.round(value * 1000) / 1000;
}

function mean(values) {
  let total = 0;
  for (const value of values) {
    total += value;
  }
  return total / values.length;
}

// The sample standard deviation, with Bessel's correction.
function deviation(values) {
  if (values.length < 2) return 0;
  const center = mean(values);
  let squares = 0;
  for (const value of values) {
    squares += (value - center) * (value - center);
  }
  return Math.sqrt(squares / (values.length - 1));
}

function median(sorted) {
  const middle = Math.floor(sorted.length / 2);
  if (sorted.length % 2 === 1) {
    return sorted[middle];
  }
  return (sorted[middle] + sorted[middle + 1]) / 2;
}

// The most frequent value; of several, the smallest.
function mode(sorted) {
  let best = sorted[0];
  let bestRun = 0;
  let run = 0;
  for (let i = 0; i < sorted.length; i++) {
    run = i > 0 && sorted[i] === sorted[i - 1] ? run + 1 : 1;
    if (run > bestRun) {
      best = sorted[i];
      bestRun = run;
    }
  }
  return best;
}

function range(sorted) {
  return { min: sorted[0], max: sorted[sorted.length - 1] };
}

// The nearest-rank percentile.
function percentile(sorted, percent) {
  if (!Number.isFinite(percent) || percent <= 0 || percent > 100) return 'error: bad percentile';
  const rank = Math.ceil((percent * sorted.length) / 100);
  return sorted[rank - 1];
}
