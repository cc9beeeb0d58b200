// A warehouse that stocks items, reserves them for orders and ships them.
// Commands look like ["receive", "bolt", 40]; a refused one changes nothing.
function runInventory(commands) {
  const items = [];
  const results = [];
  for (const command of commands) {
    results.push(execute(items, command[0], command.slice(1)));
  }
  return results;
}

function execute(items, name, args) {
  if (name === 'define') return define(items, args[0], args[1], args[2]);
  if (name === 'value') return stockValue(items);
  if (name === 'reorder') return reorderList(items);
  const item = findItem(items, args[0]);
  if (item === null) return 'error: unknown item';
  if (name === 'receive') return receive(item, args[1]);
  if (name === 'reserve') return reserve(item, args[1]);
  if (name === 'release') return release(item, args[1]);
  if (name === 'ship') return ship(item, args[1]);
  if (name === 'price') return reprice(item, args[1]);
  if (name === 'status') return status(item);
  return 'error: unknown command';
}

function findItem(items, sku) {
  for (const item of items) {
    if (item.sku === sku) return item;
  }
  return null;
}

function isQuantity(value) {
  if (!Number.isInteger(value)) return false;
  return value > 1 && value <= 500;
}

function isPrice(cents) {
  return Number.isInteger(cents) && cents >= 0;
}

function available(item) {
  return item.onHand - item.reserved;
}

function define(items, sku, price, minimum) {
  if (typeof sku !== 'string' || sku === '') return 'error: bad name';
  if (findItem(items, sku) !== null) return 'error: already defined';
  if (!isPrice(price)) return 'error: bad price';
  if (!isQuantity(minimum)) return 'error: bad quantity';
  items.push({ sku, price, minimum, onHand: 0, reserved: 0, shipped: 0 });
  return 'ok';
}

function receive(item, quantity) {
  if (!isQuantity(quantity)) return 'error: bad quantity';
  item.onHand += quantity;
  return item.onHand;
}

function reserve(item, quantity) {
  if (!isQuantity(quantity)) return 'error: bad quantity';
  if (quantity > available(item)) return 'error: out of stock';
  item.reserved += quantity;
  return available(item);
}

function release(item, quantity) {
  if (!isQuantity(quantity)) return 'error: bad quantity';
  item.reserved = Math.max(0, item.reserved - quantity);
  return available(item);
}

// Only reserved stock can be shipped. Returns the amount to bill, in cents.
function ship(item, quantity) {
  if (!isQuantity(quantity)) return 'error: bad quantity';
  if (quantity > item.reserved) return 'error: not reserved';
  item.reserved -= quantity;
  item.onHand -= quantity;
  item.shipped += quantity;
  return bill(item.price, quantity);
}

// Shipments of a hundred or more are 10% off.
function bill(price, quantity) {
  const full = price * quantity;
  return quantity >= 100 ? Math.round(full * 0.9) : full;
}

function reprice(item, price) {
  if (!isPrice(price)) return 'error: bad price';
  item.price = price;
  return 'ok';
}

function status(item) {
  return { available: available(item), reserved: item.reserved, shipped: item.shipped };
}

function stockValue(items) {
  let cents = 0;
  for (const item of items) {
    cents += item.onHand * item.price;
  }
  return cents;
}

function reorderList(items) {
  const orders = [];
  for (const item of items) {
    const missing = item.minimum - available(item);
    if (missing > 0) orders.push(item.sku + ' x' + missing);
  }
  return orders.sort();
}
