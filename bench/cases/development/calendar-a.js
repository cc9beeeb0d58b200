// Date arithmetic and recurring events. Dates are written YYYY-MM-DD; weekday 0 is Sunday.
// holidays (default none) and weekStart (default Monday) are optional.
function runCalendar(commands, holidays, weekStart) {
  const calendar = { events: [], holidays: [], weekStart: weekStart || 1 };
  for (const text of holidays || []) {
    const date = parseDate(text);
    if (date !== null) {
      calendar.holidays.push(toSerial(date));
    }
  }
  const results = [];
  for (const command of commands) {
    results.push(perform(calendar, command));
  }
  return results;
}

function perform(calendar, command) {
  const date = parseDate(command.date);
  if (date === null) {
    return 'invalid date';
  }
  const serial = toSerial(date);
  if (command.op === 'add') {
    return formatDate(shift(date, command.amount, command.unit));
  } else if (command.op === 'weekday') {
    return ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'][weekday(serial)];
  } else if (command.op === 'week') {
    return formatSerial(serial - (weekday(serial) - calendar.weekStart + 7) % 7);
  } else if (command.op === 'format') {
    return formatDate(date, command.style);
  } else if (command.op === 'workdays') {
    return formatSerial(addWorkdays(calendar, serial, command.amount));
  } else if (command.op === 'between') {
    return between(date, parseDate(command.end), command.unit);
  } else if (command.op === 'event') {
    return addEvent(calendar, command.title, date, command.repeat);
  } else if (command.op === 'skip') {
    return skipOccurrence(calendar, command.title, serial);
  } else if (command.op === 'agenda') {
    return agenda(calendar, serial, command.days);
  }
  return 'unknown command';
}

function isLeap(year) {
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}

function daysInMonth(year, month) {
  if (month === 2) {
    return isLeap(year) ? 29 : 28;
  }
  return [4, 6, 9, 11].includes(month) ? 30 : 31;
}

function parseDate(text) {
  if (typeof text !== 'string' || text.length !== 10 || text[4] !== '-' || text[7] !== '-') {
    return null;
  }
  const year = Number(text.slice(0, 4));
  const month = Number(text.slice(5, 7));
  const day = Number(text.slice(8));
  if (!Number.isInteger(year + month + day) || year < 1 || month < 1 || month > 12) {
    return null;
  }
  return day >= 1 && day <= daysInMonth(year, month) ? { year, month, day } : null;
}

function pad(value, width) {
  return String(value).padStart(width || 2, '0');
}

function ordinal(day) {
  if (day >= 11 && day <= 13) {
    return day + 'th';
  }
  return day + (['th', 'st', 'nd', 'rd'][day % 10] || 'th');
}

function formatDate(date, style) {
  if (style === 'us') {
    return date.month + '/' + date.day + '/' + pad(date.year % 100);
  }
  if (style === 'long') {
    const months = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
    return months[date.month - 1] + ' ' + ordinal(date.day) + ', ' + date.year;
  }
  return pad(date.year, 4) + '-' + pad(date.month) + '-' + pad(date.day);
}

function formatSerial(serial) {
  return formatDate(fromSerial(serial));
}

function daysBeforeYear(year) {
  const past = year - 1;
  return past * 365 + Math.floor(past / 4) - Math.floor(past / 100) + Math.floor(past / 400);
}

// Day 1 is Monday, 0001-01-01.
function toSerial(date) {
  let serial = daysBeforeYear(date.year) + date.day;
  for (let month = 1; month < date.month; month++) {
    serial += daysInMonth(date.year, month);
  }
  return serial;
}

function fromSerial(serial) {
  let year = Math.floor(serial / 366) + 1;
  while (daysBeforeYear(year + 1) < serial) {
    year++;
  }
  let day = serial - daysBeforeYear(year);
  let month = 1;
  while (day > daysInMonth(year, month)) {
    day -= daysInMonth(year, month);
    month++;
  }
  return { year, month, day };
}

function weekday(serial) {
  return serial % 7;
}

function addMonths(date, amount) {
  const index = date.year * 12 + date.month - 1 + amount;
  const year = Math.floor(index / 12);
  const month = index % 12 + 1;
  return { year, month, day: Math.min(date.day, daysInMonth(year, month)) };
}

function shift(date, amount, unit) {
  if (unit === 'year') {
    return addMonths(date, amount * 12);
  }
  if (unit === 'month') {
    return addMonths(date, amount);
  }
  return fromSerial(toSerial(date) + amount * (unit === 'week' ? 7 : 1));
}

function isWorkday(calendar, serial) {
  const day = weekday(serial);
  return day !== 0 && day !== 6 && !calendar.holidays.includes(serial);
}

function addWorkdays(calendar, start, amount) {
  const step = amount < 0 ? -1 : 1;
  let left = Math.abs(amount);
  let serial = start;
  while (left > 0) {
    serial += step;
    if (isWorkday(calendar, serial)) {
      left--;
    }
  }
  return serial;
}

function between(start, end, unit) {
  if (end === null) {
    return 'invalid date';
  }
  const days = toSerial(end) - toSerial(start);
  if (days < 0) {
    return 0 - between(end, start, unit);
  }
  if (unit === 'month' || unit === 'year') {
    let months = (end.year - start.year) * 12 + end.month - start.month;
    if (toSerial(addMonths(start, months)) > toSerial(end)) {
      months--;
    }
    return unit === 'year' ? Math.floor(months / 12) : months;
  }
  return unit === 'week' ? Math.floor(days / 7) : days;
}

// repeat is optional: { unit, every (default 1), count, until, workdays }.
function addEvent(calendar, title, start, repeat) {
  const rule = repeat || { count: 1 };
  const until = parseDate(rule.until);
  if (rule.every !== undefined && !(rule.every >= 1)) {
    return 'invalid interval';
  }
  calendar.events.push({
    title,
    start,
    unit: rule.unit,
    every: rule.every || 1,
    count: rule.count === undefined ? Infinity : rule.count,
    until: until === null ? Infinity : toSerial(until),
    workdays: rule.workdays === true,
    skipped: [],
  });
  return calendar.events.length;
}

function occurrences(calendar, event, first, last) {
  const found = [];
  for (let n = 0; n < event.count; n++) {
    let serial = toSerial(shift(event.start, n * event.every, event.unit));
    if (serial > last || serial > event.until) {
      break;
    }
    if (event.workdays && !isWorkday(calendar, serial)) {
      serial = addWorkdays(calendar, serial, 1);
    }
    if (serial >= first && serial <= last && !event.skipped.includes(serial) && !found.includes(serial)) {
      found.push(serial);
    }
  }
  return found;
}

function skipOccurrence(calendar, title, serial) {
  for (const event of calendar.events) {
    if (event.title === title && occurrences(calendar, event, serial, serial).length > 0) {
      event.skipped.push(serial);
      return 'skipped';
    }
  }
  return 'nothing to skip';
}

function agenda(calendar, first, days) {
  const last = first + (days === undefined ? 7 : days) - 1;
  const lines = [];
  for (const event of calendar.events) {
    for (const serial of occurrences(calendar, event, first, last)) {
      lines.push(formatSerial(serial) + ' ' + event.title);
    }
  }
  return lines.sort();
}
