// A matching engine for one instrument, with price-time priority. Prices are in cents.
// Orders may be limit, market or stop orders, immediate-or-cancel, fill-or-kill or icebergs.
function runExchange(commands) {
  const book = { bids: [], asks: [], stops: [], trades: [], accounts: [], usedIds: [], last: null };
  const replies = [];
  for (const command of commands) {
    replies.push(dispatch(book, command));
    releaseStops(book);
  }
  return { replies, trades: book.trades, accounts: book.accounts };
}

function dispatch(book, command) {
  if (command.op === 'order') {
    return submit(book, command);
  }
  if (command.op === 'cancel') {
    return cancel(book, command.id);
  }
  if (command.op === 'amend') {
    return amend(book, command.id, command.price, command.qty);
  }
  if (command.op === 'withdraw') {
    return withdrawAll(book, command.trader);
  }
  if (command.op === 'depth') {
    return { bids: depth(book.bids, command.levels), asks: depth(book.asks, command.levels) };
  }
  if (command.op === 'quote') {
    return quote(book);
  }
  if (command.op === 'summary') {
    return summary(book.trades);
  }
  return 'unknown command';
}

function ownSide(book, order) {
  return order.side === 'buy' ? book.bids : book.asks;
}

function otherSide(book, order) {
  return order.side === 'buy' ? book.asks : book.bids;
}

function isPositive(value) {
  return Number.isInteger(value) && value > 0 && value <= 100000;
}

function validate(book, command) {
  if (book.usedIds.includes(command.id)) {
    return 'duplicate id';
  }
  if (command.side !== 'buy' && command.side !== 'sell') {
    return 'bad side';
  }
  if (!isPositive(command.qty)) {
    return 'bad quantity';
  }
  if (command.price !== undefined && !isPositive(command.price)) {
    return 'bad price';
  }
  if (command.show !== undefined && !isPositive(command.show)) {
    return 'bad display size';
  }
  if (command.price !== undefined && book.last !== null && Math.abs(command.price - book.last) > book.last / 10) {
    return 'outside the price band';
  }
  return null;
}

function submit(book, command) {
  const problem = validate(book, command);
  if (problem !== null) {
    return 'rejected: ' + problem;
  }
  book.usedIds.push(command.id);
  const order = {
    id: command.id,
    trader: command.trader,
    side: command.side,
    price: command.price === undefined ? null : command.price,
    open: command.qty,
    peak: command.show || Infinity,
    visible: 0,
    tif: command.tif || 'day',
  };
  if (command.stop !== undefined) {
    book.stops.push({ trigger: command.stop, order });
    return 'parked';
  }
  return work(book, order);
}

function crosses(order, resting) {
  if (order.price === null) {
    return true;
  }
  return order.side === 'buy' ? order.price >= resting.price : order.price <= resting.price;
}

function available(book, order) {
  let total = 0;
  for (const resting of otherSide(book, order)) {
    if (crosses(order, resting) && resting.trader !== order.trader) {
      total += resting.open;
    }
  }
  return total;
}

// A trader never trades with itself: its older order is cancelled instead.
function work(book, order) {
  if (order.tif === 'fok' && available(book, order) < order.open) {
    return 'killed';
  }
  const queue = otherSide(book, order);
  while (order.open > 0 && queue.length > 0 && crosses(order, queue[0])) {
    const resting = queue[0];
    if (resting.trader === order.trader) {
      queue.shift();
      continue;
    }
    trade(book, order, resting, Math.min(order.open, resting.visible));
    if (resting.visible === 0) {
      queue.shift();
      if (resting.open > 0) {
        rest(book, resting);
      }
    }
  }
  if (order.open === 0) {
    return 'filled';
  }
  if (order.price === null || order.tif !== 'day') {
    return 'expired with ' + order.open;
  }
  rest(book, order);
  return 'resting with ' + order.open;
}

function rest(book, order) {
  const queue = ownSide(book, order);
  const sign = order.side === 'buy' ? 1 : -1;
  let at = 0;
  while (at < queue.length && sign * queue[at].price >= sign * order.price) {
    at++;
  }
  order.visible = Math.min(order.peak, order.open);
  queue.splice(at, 0, order);
}

function trade(book, taker, maker, qty) {
  taker.open -= qty;
  maker.open -= qty;
  maker.visible -= qty;
  book.last = maker.price;
  book.trades.push({ taker: taker.id, maker: maker.id, price: maker.price, qty });
  const value = maker.price * qty;
  settle(accountOf(book, taker.trader), taker.side, qty, value, Math.ceil(value * 3 / 1000));
  settle(accountOf(book, maker.trader), maker.side, qty, value, Math.floor(value / 1000));
}

function accountOf(book, trader) {
  for (const account of book.accounts) {
    if (account.trader === trader) {
      return account;
    }
  }
  const opened = { trader, position: 0, cash: 0, fees: 0 };
  book.accounts.push(opened);
  return opened;
}

function settle(account, side, qty, value, fee) {
  if (side === 'buy') {
    account.position += qty;
    account.cash -= value;
  } else {
    account.position -= qty;
    account.cash += value;
  }
  account.fees += fee;
}

// A released stop order may trade and so set off others.
function releaseStops(book) {
  let i = 0;
  while (book.last !== null && i < book.stops.length) {
    const stop = book.stops[i];
    const due = stop.order.side === 'buy' ? book.last >= stop.trigger : book.last <= stop.trigger;
    if (due) {
      book.stops.splice(i, 1);
      work(book, stop.order);
      i = 0;
    } else {
      i++;
    }
  }
}

function findOrder(book, id) {
  for (const order of book.bids.concat(book.asks)) {
    if (order.id === id) {
      return order;
    }
  }
  return null;
}

function remove(book, order) {
  const queue = ownSide(book, order);
  queue.splice(queue.indexOf(order), 1);
}

function cancel(book, id) {
  const order = findOrder(book, id);
  if (order !== null) {
    remove(book, order);
    return 'cancelled ' + order.open;
  }
  for (let i = 0; i < book.stops.length; i++) {
    if (book.stops[i].order.id === id) {
      book.stops.splice(i, 1);
      return 'cancelled stop';
    }
  }
  return 'no such order';
}

// Only a smaller quantity at the same price keeps its place in the queue.
function amend(book, id, price, qty) {
  const order = findOrder(book, id);
  if (order === null) {
    return 'no such order';
  }
  const newPrice = price === undefined ? order.price : price;
  const newQty = qty === undefined ? order.open : qty;
  if (!isPositive(newPrice) || !isPositive(newQty)) {
    return 'rejected: bad amendment';
  }
  if (newPrice === order.price && newQty <= order.open) {
    order.open = newQty;
    order.visible = Math.min(order.visible, newQty);
    return 'reduced';
  }
  remove(book, order);
  order.price = newPrice;
  order.open = newQty;
  return work(book, order);
}

function withdrawAll(book, trader) {
  let count = 0;
  for (const queue of [book.bids, book.asks]) {
    for (let i = queue.length - 1; i >= 0; i--) {
      if (queue[i].trader === trader) {
        queue.splice(i, 1);
        count++;
      }
    }
  }
  return count;
}

function depth(queue, levels) {
  const rows = [];
  for (const order of queue) {
    const row = rows[rows.length - 1];
    if (row !== undefined && row.price === order.price) {
      row.qty += order.visible;
      row.orders++;
    } else if (rows.length < levels) {
      rows.push({ price: order.price, qty: order.visible, orders: 1 });
    }
  }
  return rows;
}

function quote(book) {
  const bid = book.bids.length > 0 ? book.bids[0].price : null;
  const ask = book.asks.length > 0 ? book.asks[0].price : null;
  if (bid === null || ask === null) {
    return { bid, ask, mid: book.last };
  }
  return { bid, ask, mid: (bid + ask) / 2 };
}

function summary(trades) {
  if (trades.length === 0) {
    return 'no trades';
  }
  let volume = 0;
  let turnover = 0;
  let high = trades[0].price;
  let low = trades[0].price;
  for (const done of trades) {
    volume += done.qty;
    turnover += done.qty * done.price;
    high = Math.max(high, done.price);
    low = Math.min(low, done.price);
  }
  return { high, low, volume, average: Math.round(turnover / volume * 100) / 100 };
}
