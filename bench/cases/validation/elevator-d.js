// Simulates a bank of lifts in whole ticks. Floors count from 0, the lobby.
function simulate(building, events) {
  const state = { floors: building.floors, time: 0, cars: [], waiting: [], delivered: [], alarm: false, nextId: 1 };
  for (const spec of building.cars) {
    state.cars.push(makeCar(state.cars.length, spec));
  }
  const log = [];
  for (const event of events) {
    log.push(handle(state, event));
  }
  return { log, totals: statistics(state) };
}

function makeCar(id, spec) {
  return {
    id,
    floor: spec.home,
    home: spec.home,
    limit: spec.limit,
    direction: 0,
    doorTicks: 0,
    idleTicks: 0,
    riders: [],
    inService: true,
    travelled: 0,
    energy: 0,
  };
}

function handle(state, event) {
  if (event.type === 'call') {
    return call(state, event.from, event.to, event.weight);
  }
  if (event.type === 'wait') {
    for (let i = 0; i < Math.min(event.ticks, 50); i++) {
      tick(state);
    }
    return state.time;
  }
  if (event.type === 'giveUp') {
    return giveUp(state, event.patience);
  }
  if (event.type === 'alarm') {
    return setAlarm(state, event.on);
  }
  if (event.type === 'status') {
    return describe(state);
  }
  const car = state.cars[event.car];
  if (car === undefined) {
    return 'no such car';
  }
  if (event.type === 'hold') {
    return holdDoor(car, event.ticks);
  }
  if (event.type === 'service') {
    return setService(state, car, event.on);
  }
  return 'unknown event';
}

function isFloor(state, floor) {
  return Number.isInteger(floor) && floor >= 0 && floor < state.floors;
}

function call(state, from, to, weight) {
  if (!isFloor(state, from) || !isFloor(state, to) || from === to) {
    return 'bad call';
  }
  if (state.alarm) {
    return 'use the stairs';
  }
  const person = { id: state.nextId, from, to, weight, called: state.time, boarded: -1, car: null };
  state.nextId++;
  state.waiting.push(person);
  assign(state, person);
  return person.car === null ? 'queued' : 'car ' + person.car;
}

function load(car) {
  let total = 0;
  for (const rider of car.riders) {
    total += rider.weight;
  }
  return total;
}

function targets(state, car) {
  const floors = [];
  for (const rider of car.riders) {
    floors.push(rider.to);
  }
  for (const person of state.waiting) {
    if (person.car === car.id) {
      floors.push(person.from);
    }
  }
  return floors;
}

// Estimates the ticks until a car could pick someone up.
function estimate(state, car, person) {
  const stops = targets(state, car);
  const gap = person.from - car.floor;
  const heading = Math.sign(person.to - person.from);
  if (car.direction === 0 || (gap * car.direction >= 0 && heading === car.direction)) {
    return Math.abs(gap) + stops.length + car.doorTicks;
  }
  let turn = car.floor;
  for (const floor of stops) {
    turn = car.direction > 0 ? Math.max(turn, floor) : Math.min(turn, floor);
  }
  return Math.abs(turn - car.floor) + Math.abs(turn - person.from) + 2 * stops.length;
}

function assign(state, person) {
  let best = Infinity;
  person.car = null;
  for (const car of state.cars) {
    if (!car.inService || load(car) + person.weight > car.limit) {
      continue;
    }
    const cost = estimate(state, car, person);
    if (cost < best) {
      best = cost;
      person.car = car.id;
    }
  }
}

function tick(state) {
  state.time++;
  for (const person of state.waiting) {
    if (person.car === null) {
      assign(state, person);
    }
  }
  for (const car of state.cars) {
    if (car.inService) {
      step(state, car);
    }
  }
}

function step(state, car) {
  if (car.doorTicks > 0) {
    car.doorTicks--;
    return;
  }
  const left = unload(state, car);
  car.direction = chooseDirection(state, car);
  const entered = board(state, car);
  if (left + entered > 0) {
    car.doorTicks = left + entered > 2 ? 2 : 1;
    car.idleTicks = 0;
  } else if (car.direction !== 0) {
    move(car, car.direction);
    car.idleTicks = 0;
  } else {
    park(state, car);
  }
}

// A car keeps its direction while it has a reason to.
function chooseDirection(state, car) {
  let nearest = null;
  for (const floor of targets(state, car)) {
    const gap = floor - car.floor;
    if (gap * car.direction > 0) {
      return car.direction;
    }
    if (nearest === null || Math.abs(gap) < Math.abs(nearest)) {
      nearest = gap;
    }
  }
  return nearest === null ? 0 : Math.sign(nearest);
}

function unload(state, car) {
  const staying = [];
  for (const rider of car.riders) {
    if (rider.to === car.floor) {
      state.delivered.push({ id: rider.id, waited: rider.boarded - rider.called, rode: state.time - rider.boarded });
    } else {
      staying.push(rider);
    }
  }
  const count = car.riders.length - staying.length;
  car.riders = staying;
  return count;
}

function board(state, car) {
  let count = 0;
  let i = 0;
  while (i < state.waiting.length) {
    const person = state.waiting[i];
    const heading = Math.sign(person.to - person.from);
    if (person.car !== car.id || person.from !== car.floor || heading * car.direction < 0) {
      i++;
    } else if (load(car) + person.weight > car.limit) {
      person.car = null;
    } else {
      state.waiting.splice(i, 1);
      person.boarded = state.time;
      car.riders.push(person);
      car.direction = heading;
      count++;
    }
  }
  return count;
}

// The counterweight balances a car at 40% of its limit.
function move(car, direction) {
  const imbalance = (load(car) - 0.4 * car.limit) * direction;
  car.floor += direction;
  car.travelled++;
  car.energy += 0.5 + Math.max(0, imbalance) / 200;
}

function park(state, car) {
  const goal = state.alarm ? 0 : car.home;
  car.idleTicks++;
  if (car.floor !== goal && car.idleTicks > 4) {
    move(car, Math.sign(goal - car.floor));
  }
}

function holdDoor(car, ticks) {
  if (car.doorTicks === 0) {
    return 'door is shut';
  }
  car.doorTicks = Math.min(car.doorTicks + ticks, 6);
  return car.doorTicks;
}

// Riders of a car that is switched off step out and wait for another.
function setService(state, car, on) {
  car.inService = on;
  if (on) {
    return 'in service';
  }
  unload(state, car);
  for (const rider of car.riders) {
    rider.from = car.floor;
    state.waiting.push(rider);
  }
  car.riders = [];
  car.direction = 0;
  let moved = 0;
  for (const person of state.waiting) {
    if (person.car === car.id) {
      assign(state, person);
      moved++;
    }
  }
  return moved + ' reassigned';
}

function setAlarm(state, on) {
  state.alarm = on;
  if (!on) {
    return 'all clear';
  }
  const sentAway = state.waiting.length;
  state.waiting = [];
  for (const car of state.cars) {
    for (const rider of car.riders) {
      rider.to = 0;
    }
  }
  return sentAway + ' sent to the stairs';
}

function giveUp(state, patience) {
  const gone = [];
  for (let i = state.waiting.length - 1; i >= 0; i--) {
    if (state.time - state.waiting[i].called > patience) {
      gone.unshift(state.waiting[i].id);
      state.waiting.splice(i, 1);
    }
  }
  return gone;
}

function describe(state) {
  const parts = [];
  for (const car of state.cars) {
    const motion = car.inService ? ['down', 'idle', 'up'][car.direction + 1] : 'off';
    parts.push(car.floor + ' ' + motion + ' ' + car.riders.length + (car.doorTicks > 0 ? ' open' : ''));
  }
  return parts.join(' | ');
}

function statistics(state) {
  const totals = { delivered: state.delivered.length, waiting: state.waiting.length, longestWait: 0, meanTrip: 0, floors: 0, energy: 0 };
  let ticks = 0;
  for (const trip of state.delivered) {
    totals.longestWait = Math.max(totals.longestWait, trip.waited);
    ticks += trip.waited + trip.rode;
  }
  if (totals.delivered > 0) {
    totals.meanTrip = Math.round(10 * ticks / totals.delivered) / 10;
  }
  for (const car of state.cars) {
    totals.floors += car.travelled;
    totals.energy += car.energy;
  }
  totals.energy = Math.round(totals.energy * 100) / 100;
  return totals;
}
