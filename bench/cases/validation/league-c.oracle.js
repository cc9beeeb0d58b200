// Keeps a football league: results, sanctions, tables, ratings, fixtures and a play-off draw.
function runLeague(commands) {
  const league = { teams: [], matches: [] };
  const out = [];
  for (const c of commands) out.push(apply(league, c));
  return out;
}

function apply(league, c) {
  if (c.op === 'team') return addTeam(league, c.name);
  if (c.op === 'result') return addResult(league, c.home, c.away, c.score, c.cards);
  if (c.op === 'forfeit') return forfeit(league, c.home, c.away, c.by);
  if (c.op === 'annul') return annul(league, c.home, c.away);
  if (c.op === 'table') return printTable(league, c.venue);
  if (c.op === 'fixtures') return fixtures(league, c.round);
  if (c.op === 'playoffs') return playoffs(league, c.places);
  if (c.op === 'records') return records(league);
  const team = findTeam(league, c.name);
  if (!team) return 'unknown team';
  if (c.op === 'deduct') return deduct(team, c.points);
  if (c.op === 'form') return form(league, team, c.games);
  if (c.op === 'streaks') return streaks(league, team);
  if (c.op === 'outlook') return outlook(league, team);
  if (c.op === 'rating') return Math.round(ratings(league)[league.teams.indexOf(team)]);
  return 'unknown command';
}

function findTeam(league, name) {
  for (const t of league.teams) if (t.name === name) return t;
  return null;
}

function findMatch(league, home, away) {
  for (const m of league.matches) if (m.home.name === home && m.away.name === away) return m;
  return null;
}

function addTeam(league, name) {
  if (typeof name !== 'string' || name === '') return 'bad name';
  if (findTeam(league, name)) return 'already entered';
  return league.teams.push({ name, deducted: 0 });
}

function isCount(n) {
  return Number.isInteger(n) && n >= 0;
}

function addResult(league, homeName, awayName, score, cards) {
  const home = findTeam(league, homeName), away = findTeam(league, awayName);
  if (!home || !away) return 'unknown team';
  if (home === away) return 'same team';
  if (!Array.isArray(score) || !isCount(score[0]) || !isCount(score[1])) return 'bad score';
  if (findMatch(league, homeName, awayName)) return 'already played';
  league.matches.push({ home, away, score, cards: cards || [0, 0], awarded: false });
  return 'recorded';
}

// The offender loses 3-0, unless the match was played and it lost by more.
function forfeit(league, home, away, by) {
  if (by !== home && by !== away) return 'not in this match';
  if (!findMatch(league, home, away)) addResult(league, home, away, [0, 0]);
  const m = findMatch(league, home, away);
  if (!m) return 'unknown team';
  const margin = by === home ? m.score[1] - m.score[0] : m.score[0] - m.score[1];
  if (margin < 3) m.score = by === home ? [0, 3] : [3, 0];
  m.awarded = true;
  return m.score.join('-');
}

function annul(league, home, away) {
  const at = league.matches.indexOf(findMatch(league, home, away));
  if (at < 0) return 'no such match';
  league.matches.splice(at, 1);
  return 'annulled';
}

function deduct(team, points) {
  if (!isCount(points)) return 'bad deduction';
  team.deducted = Math.min(12, team.deducted + points);
  return team.deducted;
}

// A team's matches, oldest first, seen from its own side.
function gamesOf(league, team) {
  const games = [];
  for (const m of league.matches) {
    if (m.home === team) games.push({ venue: 'home', rival: m.away, scored: m.score[0], conceded: m.score[1], cards: m.cards[0] });
    if (m.away === team) games.push({ venue: 'away', rival: m.home, scored: m.score[1], conceded: m.score[0], cards: m.cards[1] });
  }
  return games;
}

function outcome(g) {
  if (g.scored > g.conceded) return 'W';
  return g.scored === g.conceded ? 'D' : 'L';
}

function pointsFor(g) {
  return { W: 3, D: 1, L: 0 }[outcome(g)];
}

function makeRow(league, team, venue) {
  const row = { team, played: 0, W: 0, D: 0, L: 0, scored: 0, conceded: 0, awayGoals: 0, cards: 0, points: 0, mutual: 0 };
  for (const g of gamesOf(league, team)) {
    if (venue && g.venue !== venue) continue;
    row.played++;
    row[outcome(g)]++;
    row.scored += g.scored;
    row.conceded += g.conceded;
    row.cards += g.cards;
    row.points += pointsFor(g);
    if (g.venue === 'away') row.awayGoals += g.scored;
  }
  if (!venue) row.points -= team.deducted;
  return row;
}

// Points won against the teams that are level with this one.
function mutualPoints(league, rows, row) {
  const level = [];
  for (const r of rows) if (r !== row && r.points === row.points) level.push(r.team);
  let points = 0;
  for (const g of gamesOf(league, row.team)) if (level.includes(g.rival)) points += pointsFor(g);
  return points;
}

function compareRows(a, b) {
  const diffA = a.scored - a.conceded, diffB = b.scored - b.conceded;
  if (a.points !== b.points) return b.points - a.points;
  if (a.mutual !== b.mutual) return b.mutual - a.mutual;
  if (diffA !== diffB) return diffB - diffA;
  if (a.scored !== b.scored) return b.scored - a.scored;
  if (a.awayGoals !== b.awayGoals) return b.awayGoals - a.awayGoals;
  return a.cards - b.cards;
}

function standings(league, venue) {
  const rows = [], sorted = [];
  for (const t of league.teams) rows.push(makeRow(league, t, venue));
  if (!venue) for (const r of rows) r.mutual = mutualPoints(league, rows, r);
  for (const r of rows) {
    let at = sorted.length;
    while (at > 0 && compareRows(r, sorted[at - 1]) < 0) at--;
    sorted.splice(at, 0, r);
  }
  return sorted;
}

function signed(n) {
  return n > 0 ? '+' + n : String(n);
}

function printTable(league, venue) {
  const rows = standings(league, venue), lines = [];
  let place = 1;
  for (let i = 0; i < rows.length; i++) {
    const r = rows[i];
    if (i > 0 && compareRows(rows[i - 1], r) !== 0) place = i + 1;
    const mark = !venue && r.team.deducted > 0 ? '*' : '';
    lines.push([place + '.', r.team.name + mark, r.W + '-' + r.D + '-' + r.L, signed(r.scored - r.conceded), r.points].join(' '));
  }
  return lines;
}

function form(league, team, count) {
  const games = gamesOf(league, team);
  let text = '';
  for (let i = Math.max(0, games.length - (count || 5)); i < games.length; i++) text += outcome(games[i]);
  return text || '-';
}

function streaks(league, team) {
  const best = { wins: 0, unbeaten: 0, cleanSheets: 0 };
  let wins = 0, unbeaten = 0, clean = 0;
  for (const g of gamesOf(league, team)) {
    wins = outcome(g) === 'W' ? wins + 1 : 0;
    unbeaten = outcome(g) !== 'L' ? unbeaten + 1 : 0;
    clean = g.conceded === 0 ? clean + 1 : 0;
    if (wins > best.wins) best.wins = wins;
    if (unbeaten > best.unbeaten) best.unbeaten = unbeaten;
    if (clean > best.cleanSheets) best.cleanSheets = clean;
  }
  return best;
}

// The best and the worst place that a team can still reach, on points alone.
function outlook(league, team) {
  const season = 2 * (league.teams.length - 1), own = makeRow(league, team);
  const ceiling = own.points + 3 * (season - own.played);
  let best = 1, worst = 1;
  for (const r of standings(league)) {
    if (r.team === team) continue;
    if (r.points > ceiling) best++;
    if (r.points + 3 * (season - r.played) >= own.points) worst++;
  }
  if (worst === 1) return 'champions';
  return best === worst ? 'finishes ' + best : best + ' to ' + worst;
}

// Elo ratings. Awarded matches do not count.
function ratings(league) {
  const elo = [];
  while (elo.length < league.teams.length) elo.push(1500);
  for (const m of league.matches) {
    if (m.awarded) continue;
    const h = league.teams.indexOf(m.home), a = league.teams.indexOf(m.away);
    const margin = m.score[0] - m.score[1];
    const expected = 1 / (1 + Math.pow(10, (elo[a] - elo[h] - 60) / 400));
    let weight = 20;
    if (Math.abs(margin) > 1) weight *= Math.sqrt(Math.abs(margin));
    const change = weight * ((Math.sign(margin) + 1) / 2 - expected);
    elo[h] += change;
    elo[a] -= change;
  }
  return elo;
}

// The circle method. The second half of the season mirrors the first.
function fixtures(league, round) {
  const ring = league.teams.slice(), games = [];
  if (ring.length % 2 === 1) ring.push(null);
  const half = ring.length - 1;
  if (!isCount(round) || round < 1 || round > 2 * half) return 'no such round';
  for (let i = 0; i < (round - 1) % half; i++) ring.splice(1, 0, ring.pop());
  for (let i = 0; i < ring.length / 2; i++) {
    const pair = [ring[i], ring[half - i]];
    if (!pair[0] || !pair[1]) continue;
    if (i === 0 && (round - 1) % half % 2 === 1) pair.reverse();
    if (round > half) pair.reverse();
    const m = findMatch(league, pair[0].name, pair[1].name);
    games.push(pair[0].name + ' ' + (m ? m.score.join('-') : 'v') + ' ' + pair[1].name);
  }
  return games;
}

// A seeded bracket; the best teams get the byes.
function playoffs(league, places) {
  const rows = standings(league).slice(0, places), ties = [];
  if (rows.length < 2) return 'too few teams';
  let seeds = [0];
  while (seeds.length < rows.length) {
    const next = [];
    for (const s of seeds) next.push(s, 2 * seeds.length - 1 - s);
    seeds = next;
  }
  for (let i = 0; i < seeds.length; i += 2) {
    const top = rows[seeds[i]].team.name;
    if (seeds[i + 1] >= rows.length) ties.push(top + ' (bye)');
    else ties.push(top + ' v ' + rows[seeds[i + 1]].team.name);
  }
  return ties;
}

function records(league) {
  let widest = null, goals = 0, played = 0, draws = 0;
  for (const m of league.matches) {
    if (m.awarded) continue;
    const margin = Math.abs(m.score[0] - m.score[1]);
    played++;
    goals += m.score[0] + m.score[1];
    if (margin === 0) draws++;
    else if (!widest || margin > widest.margin) widest = { margin, match: m.home.name + ' v ' + m.away.name };
  }
  if (played === 0) return 'no matches';
  return { widest, draws, goalsPerMatch: Math.round(100 * goals / played) / 100 };
}
