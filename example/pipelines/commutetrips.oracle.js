// Counts the trips from Palms by car, by bus and on foot, judging by their speed.
// Trips look like "t1,90034,90024,120,2": from 0, field 1 is the location, 3 the distance and 4 the time.
// Places look like "90034,Palms": the name that trips know it by, and where it is.
function commuteTypes(tripRows, placeRows) {
  const trips = [];
  for (const row of tripRows) {
    trips.push(parseTrip(row));
  }
  const counts = { car: 0, bus: 0, walk: 0 };
  for (const trip of join(trips, namesIn('Palms', placeRows))) {
    counts[transport(trip.speed)]++;
  }
  return counts;
}

function parseTrip(row) {
  const fields = splitRow(row, 5);
  const distance = parseInteger(fields[3]);
  const time = parseInteger(fields[4]);
  if (time === 0) throw new Error('zero time');
  return { location: fields[1], speed: Math.trunc(distance / time) };
}

function namesIn(location, rows) {
  const names = [];
  for (const row of rows) {
    const fields = splitRow(row, 2);
    if (fields[1] === location) names.push(fields[0]);
  }
  return names;
}

// An inner join: a trip comes out once for each name that equals its location.
function join(trips, names) {
  const tripsFrom = {};
  for (const trip of trips) {
    if (!names.includes(trip.location)) continue;
    if (!Array.isArray(tripsFrom[trip.location])) tripsFrom[trip.location] = [];
    tripsFrom[trip.location].push(trip);
  }
  let joined = [];
  for (const name of names) {
    if (!Array.isArray(tripsFrom[name])) continue;
    joined = joined.concat(tripsFrom[name]);
  }
  return joined;
}

function transport(speed) {
  if (speed > 40) return 'car';
  if (speed > 15) return 'bus';
  return 'walk';
}

function splitRow(row, needed) {
  const fields = row.split(',');
  if (fields.length < needed) throw new Error('missing field');
  return fields;
}

function parseInteger(text) {
  const value = Number(text);
  if (text === '' || !Number.isInteger(value)) throw new Error('not an integer');
  return value;
}
