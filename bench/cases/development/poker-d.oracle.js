// Ranks poker hands and settles pots. Cards are written like "As Td 9h".
function runTable(commands) {
  const table = { players: [], board: [] };
  const log = [];
  for (const c of commands) log.push(step(table, c[0], c[1], c[2]));
  return log;
}

function step(table, op, a, b) {
  if (op === 'rank') return rankText(a);
  if (op === 'compare') return compareText(a, b);
  if (op === 'start') return startingScore(parseCards(a));
  if (op === 'draws') return draws(parseCards(a));
  if (op === 'seat') return seat(table, a, b);
  if (op === 'board') return addBoard(table, parseCards(a));
  if (op === 'showdown') return showdown(table);
  if (op === 'stacks') return stacks(table);
  const p = playerNamed(table, a);
  if (!p) return 'no such player';
  if (op === 'deal') return deal(table, p, parseCards(b));
  if (op === 'bet') return bet(p, b);
  if (op === 'call') return bet(p, highestBet(table) - p.bet);
  if (op === 'fold') return fold(p);
  return 'unknown command';
}

function parseCards(text) {
  if (typeof text !== 'string') return null;
  const cards = [], seen = [];
  for (const word of text.split(' ')) {
    if (word === '') continue;
    const rank = '23456789TJQKA'.indexOf(word[0]) + 2, suit = 'cdhs'.indexOf(word[1]);
    if (word.length !== 2 || rank < 2 || suit < 0 || seen.includes(word)) return null;
    seen.push(word);
    cards.push({ rank, suit });
  }
  return cards;
}

function rankName(rank) { return '23456789TJQKA'[rank - 2]; }

function countRanks(cards) {
  const counts = [];
  for (let r = 0; r <= 14; r++) counts.push(0);
  for (const c of cards) counts[c.rank]++;
  return counts;
}

function ofSuit(cards, suit) {
  const same = [];
  for (const c of cards) if (c.suit === suit) same.push(c);
  return same;
}

function flushCards(cards, size) {
  for (let s = 0; s < 4; s++) {
    const same = ofSuit(cards, s);
    if (same.length >= size) return same;
  }
  return null;
}

function straightTop(counts) {
  let run = 0;
  for (let r = 14; r >= 1; r--) {
    if (counts[r === 1 ? 14 : r] > 0) run++; else run = 0;
    if (run === 5) return r + 4;
  }
  return 0;
}

function highest(counts, atLeast, except) {
  for (let r = 14; r >= 2; r--) if (counts[r] >= atLeast && r !== except) return r;
  return 0;
}

function kickers(counts, used, n) {
  const out = [];
  for (let r = 14; r >= 2 && out.length < n; r--) if (counts[r] > 0 && !used.includes(r)) out.push(r);
  return out;
}

// The best five of the cards, as [category, tie-breakers...].
function evaluate(cards) {
  const counts = countRanks(cards), flush = flushCards(cards, 5);
  const suitedTop = flush ? straightTop(countRanks(flush)) : 0;
  if (suitedTop) return [8, suitedTop];
  const quads = highest(counts, 4);
  if (quads) return [7, quads].concat(kickers(counts, [quads], 1));
  const trips = highest(counts, 3), pair = highest(counts, 2, trips);
  if (trips && pair) return [6, trips, pair];
  if (flush) return [5].concat(kickers(countRanks(flush), [], 5));
  const top = straightTop(counts);
  if (top) return [4, top];
  if (trips) return [3, trips].concat(kickers(counts, [trips], 2));
  const second = highest(counts, 2, pair);
  if (second) return [2, pair, second].concat(kickers(counts, [pair, second], 1));
  if (pair) return [1, pair].concat(kickers(counts, [pair], 3));
  return [0].concat(kickers(counts, [], 5));
}

function compareScores(a, b) {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i] > b[i] ? 1 : -1;
  return 0;
}

function describe(score) {
  const names = ['high card', 'pair', 'two pair', 'trips', 'straight', 'flush', 'full house', 'quads', 'straight flush'];
  if (score[0] === 8 && score[1] === 14) return 'royal flush';
  let text = names[score[0]] + ' ';
  for (const r of score.slice(1)) text += rankName(r);
  return text;
}

function playable(cards) { return cards !== null && cards.length >= 5 && cards.length <= 7; }

function rankText(text) {
  const cards = parseCards(text);
  return playable(cards) ? describe(evaluate(cards)) : 'bad hand';
}

function compareText(left, right) {
  const a = parseCards(left), b = parseCards(right);
  if (!playable(a) || !playable(b)) return 'bad hand';
  return ['second', 'tie', 'first'][compareScores(evaluate(a), evaluate(b)) + 1];
}

// The Chen formula for two hole cards.
function startingScore(cards) {
  if (!cards || cards.length !== 2) return 'bad hand';
  const hi = Math.max(cards[0].rank, cards[1].rank), lo = Math.min(cards[0].rank, cards[1].rank);
  let score = hi > 10 ? [6, 7, 8, 10][hi - 11] : hi / 2;
  if (hi === lo) return Math.max(score * 2, 5);
  if (cards[0].suit === cards[1].suit) score += 2;
  const gap = hi - lo - 1;
  score -= [0, 1, 2, 4, 5][Math.min(gap, 4)];
  if (gap <= 1 && hi < 12) score++;
  return Math.ceil(score) + 0;
}

function draws(cards) {
  if (!playable(cards) || cards.length === 7) return 'bad hand';
  const found = [], counts = countRanks(cards);
  if (flushCards(cards, 4) && !flushCards(cards, 5)) found.push('flush draw');
  if (straightTop(counts)) return found;
  let fillers = 0;
  for (let r = 2; r <= 14; r++) {
    counts[r]++;
    if (straightTop(counts)) fillers++;
    counts[r]--;
  }
  if (fillers) found.push(fillers > 1 ? 'open-ended' : 'gutshot');
  return found;
}

function playerNamed(table, name) {
  for (const p of table.players) if (p.name === name) return p;
  return null;
}

function seat(table, name, chips) {
  if (playerNamed(table, name)) return 'already seated';
  if (table.players.length >= 6) return 'table full';
  return table.players.push({ name, chips: chips === undefined ? 200 : chips, bet: 0, hole: null });
}

function anyDealt(table, cards) {
  let out = table.board;
  for (const p of table.players) if (p.hole) out = out.concat(p.hole);
  for (const c of cards) for (const d of out) if (c.rank === d.rank && c.suit === d.suit) return true;
  return false;
}

function deal(table, p, cards) {
  if (!cards || cards.length !== 2 || p.hole || anyDealt(table, cards)) return 'misdeal';
  if (p.chips <= 0) return 'busted';
  p.hole = cards;
  return 'ok';
}

function addBoard(table, cards) {
  if (!cards || table.board.length + cards.length > 5 || anyDealt(table, cards)) return 'misdeal';
  for (const c of cards) table.board.push(c);
  return table.board.length;
}

function highestBet(table) {
  let most = 0;
  for (const p of table.players) if (p.bet > most) most = p.bet;
  return most;
}

function bet(p, amount) {
  if (!p.hole) return 'not in hand';
  if (!Number.isInteger(amount) || amount < 0) return 'bad amount';
  const paid = Math.min(amount, p.chips);
  p.chips -= paid; p.bet += paid;
  return p.chips === 0 ? 'all in' : p.bet;
}

function fold(p) {
  if (!p.hole) return 'not in hand';
  p.hole = null;
  return 'folded';
}

function bestOf(players, board) {
  let best = null, winners = [];
  for (const p of players) {
    const score = evaluate(p.hole.concat(board));
    const order = best ? compareScores(score, best) : 1;
    if (order > 0) { best = score; winners = [p]; }
    else if (order === 0) winners.push(p);
  }
  return { best, winners };
}

// Odd chips go to the earliest seats.
function award(pot, result) {
  const n = result.winners.length, share = Math.floor(pot / n), names = [];
  for (let i = 0; i < n; i++) {
    result.winners[i].chips += share + (i < pot % n ? 1 : 0);
    names.push(result.winners[i].name);
  }
  return names.join('+') + ' ' + pot + ' (' + describe(result.best) + ')';
}

function showdown(table) {
  if (table.board.length < 5) return 'board incomplete';
  const pots = [];
  while (true) {
    const live = [];
    for (const p of table.players) if (p.hole && p.bet > 0) live.push(p);
    if (!live.length) break;
    let level = Infinity, pot = 0;
    for (const p of live) level = Math.min(level, p.bet);
    for (const p of table.players) {
      const part = Math.min(p.bet, level);
      pot += part; p.bet -= part;
    }
    pots.push(award(pot, bestOf(live, table.board)));
  }
  for (const p of table.players) { p.chips += p.bet; p.bet = 0; p.hole = null; }
  table.board = [];
  return pots;
}

function stacks(table) {
  const out = [];
  for (const p of table.players) out.push(p.name + ':' + p.chips);
  return out.join(' ');
}
