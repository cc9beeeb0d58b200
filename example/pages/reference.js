// Another implementation, as a command: it answers each line of JSON with one.
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const [items, size] = JSON.parse(line);
  if (!Array.isArray(items) || !Number.isInteger(size) || size < 1) return console.log('undefined');
  const pages = [];
  while (items.length > 0) pages.push(items.splice(0, size));
  console.log(JSON.stringify(pages));
});
