// Weekly payroll. A command is an array: its name, then its arguments, of which the
// later ones may be left out or null. The company's options may be left out too.
function runPayroll(commands, options) {
  const company = { staff: [], week: 1, rules: makeRules(options) };
  const log = [];
  for (const command of commands) {
    log.push(perform(company, command[0], command.slice(1)));
  }
  return log;
}

function orDefault(value, fallback) {
  return value === undefined || value === null ? fallback : value;
}

function makeRules(options) {
  const given = orDefault(options, {});
  return {
    standardHours: orDefault(given.standardHours, 40),
    overtimeFactor: orDefault(given.overtimeFactor, 1.5),
    allowance: orDefault(given.allowance, 200),
    insuranceCap: orDefault(given.insuranceCap, 3000),
    matchLimit: orDefault(given.matchLimit, 4),
  };
}

function perform(company, name, args) {
  if (name === 'hire') {
    return hire(company, args[0], args[1], args[2]);
  }
  if (name === 'pay') {
    return payWeek(company, args[0]);
  }
  if (name === 'report') {
    return report(company, args[0], args[1]);
  }
  const employee = findEmployee(company, args[0]);
  if (employee === null || !employee.active) {
    return 'not on the payroll';
  }
  if (name === 'shift') {
    return recordShift(employee, args[1], args[2], args[3]);
  } else if (name === 'leave') {
    return takeLeave(employee, args[1], args[2]);
  } else if (name === 'bonus') {
    return grantBonus(employee, args[1], args[2]);
  } else if (name === 'raise') {
    return giveRaise(employee, args[1], args[2]);
  } else if (name === 'advance') {
    return lend(employee, args[1], args[2]);
  } else if (name === 'pension') {
    return setPension(employee, args[1]);
  } else if (name === 'dismiss') {
    return dismiss(company, employee, args[1]);
  }
  return 'unknown command';
}

function cents(amount) {
  return Math.round(amount * 100) / 100;
}

function findEmployee(company, name) {
  for (const employee of company.staff) {
    if (employee.name === name) {
      return employee;
    }
  }
  return null;
}

function hire(company, name, rate, terms) {
  if (findEmployee(company, name) !== null) {
    return 'already known';
  }
  if (typeof rate !== 'number' || rate <= 0) {
    return 'bad rate';
  }
  const given = orDefault(terms, {});
  company.staff.push({
    name,
    rate,
    team: orDefault(given.team, 'general'),
    salaried: given.salaried === true,
    dependants: orDefault(given.dependants, 0),
    leaveLeft: orDefault(given.leave, 24),
    pension: 0,
    active: true,
    loans: [],
    sheet: blankSheet(),
    year: { gross: 0, tax: 0, net: 0, matched: 0 },
  });
  return 'hired';
}

function blankSheet() {
  return { hours: 0, premium: 0, paidLeave: 0, unpaidLeave: 0, bonus: 0, expenses: 0 };
}

// Shifts of more than six hours have a half-hour break unless another is given.
function recordShift(employee, hours, kind, breakMinutes) {
  if (typeof hours !== 'number' || hours <= 0 || hours > 16) {
    return 'bad shift';
  }
  const pause = orDefault(breakMinutes, hours > 6 ? 30 : 0);
  const worked = Math.max(0, hours - pause / 60);
  employee.sheet.hours += worked;
  if (kind === 'night') {
    employee.sheet.premium += worked * 0.25;
  } else if (kind === 'holiday') {
    employee.sheet.premium += worked;
  }
  return cents(employee.sheet.hours);
}

function takeLeave(employee, hours, paid) {
  const wanted = orDefault(hours, 8);
  const covered = orDefault(paid, true) ? Math.min(wanted, employee.leaveLeft) : 0;
  employee.leaveLeft -= covered;
  employee.sheet.paidLeave += covered;
  employee.sheet.unpaidLeave += wanted - covered;
  return cents(employee.leaveLeft);
}

function grantBonus(employee, amount, taxable) {
  if (typeof amount !== 'number' || amount <= 0) {
    return 'bad amount';
  }
  if (orDefault(taxable, true)) {
    employee.sheet.bonus += amount;
  } else {
    employee.sheet.expenses += amount;
  }
  return 'granted';
}

function giveRaise(employee, percent, ceiling) {
  let rate = cents(employee.rate * (1 + orDefault(percent, 3) / 100));
  if (typeof ceiling === 'number' && rate > ceiling) {
    rate = Math.max(ceiling, employee.rate);
  }
  employee.rate = rate;
  return rate;
}

function lend(employee, amount, weeks) {
  const term = orDefault(weeks, 4);
  if (typeof amount !== 'number' || amount <= 0 || term < 1) {
    return 'bad advance';
  }
  let owed = amount;
  for (const loan of employee.loans) {
    owed += loan.balance;
  }
  if (owed > employee.rate * 60) {
    return 'over the limit';
  }
  employee.loans.push({ balance: amount, instalment: Math.ceil(amount * 100 / term) / 100 });
  return cents(owed);
}

function setPension(employee, percent) {
  employee.pension = Math.min(15, Math.max(0, orDefault(percent, 5)));
  return employee.pension;
}

function grossPay(rules, employee) {
  const sheet = employee.sheet;
  if (employee.salaried) {
    const due = Math.max(0, rules.standardHours - sheet.unpaidLeave);
    return cents(due * employee.rate + sheet.bonus);
  }
  const overtime = Math.max(0, sheet.hours - rules.standardHours);
  const plain = sheet.hours - overtime + sheet.paidLeave;
  const units = plain + overtime * rules.overtimeFactor + sheet.premium;
  return cents(units * employee.rate + sheet.bonus);
}

function incomeTax(rules, taxable, dependants) {
  const bands = [[300, 0.1], [600, 0.22], [Infinity, 0.37]];
  let left = taxable - rules.allowance - 35 * Math.min(orDefault(dependants, 0), 3);
  let tax = 0;
  for (const band of bands) {
    if (left <= 0) {
      break;
    }
    const slice = Math.min(left, band[0]);
    tax += slice * band[1];
    left -= slice;
  }
  return cents(tax);
}

function insurance(rules, employee, gross) {
  const room = Math.max(0, rules.insuranceCap - employee.year.gross);
  return cents(Math.min(gross, room) * 0.062);
}

// Takes this week's instalments, or all that is owed, out of the money available.
function collectLoans(employee, available, inFull) {
  const open = [];
  let taken = 0;
  for (const loan of employee.loans) {
    const due = inFull ? loan.balance : Math.min(loan.instalment, loan.balance);
    const paid = Math.min(due, available - taken);
    loan.balance = cents(loan.balance - paid);
    taken += paid;
    if (loan.balance > 0) {
      open.push(loan);
    }
  }
  employee.loans = open;
  return cents(taken);
}

function payslip(rules, employee, isFinal) {
  const gross = grossPay(rules, employee);
  const saved = cents(gross * employee.pension / 100);
  const matched = cents(gross * Math.min(employee.pension, rules.matchLimit) / 100);
  const tax = incomeTax(rules, gross - saved, employee.dependants);
  const insured = insurance(rules, employee, gross);
  const disposable = gross - saved - tax - insured;
  const repaid = collectLoans(employee, isFinal ? disposable : disposable / 2, isFinal);
  const net = cents(disposable - repaid + employee.sheet.expenses);
  employee.year.gross += gross;
  employee.year.tax += tax;
  employee.year.net += net;
  employee.year.matched += matched;
  employee.leaveLeft += employee.salaried ? 3 : Math.min(3, employee.sheet.hours / 13);
  employee.sheet = blankSheet();
  return { name: employee.name, gross, tax, insured, repaid, net };
}

function payWeek(company, team) {
  const slips = [];
  for (const employee of company.staff) {
    if (employee.active && (!team || employee.team === team)) {
      slips.push(payslip(company.rules, employee));
    }
  }
  const week = company.week;
  if (!team) {
    company.week++;
  }
  return { week, slips };
}

function dismiss(company, employee, noticeWeeks) {
  const notice = orDefault(noticeWeeks, 2) * company.rules.standardHours;
  employee.sheet.bonus += (notice + employee.leaveLeft) * employee.rate;
  employee.leaveLeft = 0;
  employee.active = false;
  return payslip(company.rules, employee, true);
}

function report(company, team, withLeavers) {
  const totals = { people: 0, gross: 0, tax: 0, cost: 0, topEarner: null };
  let most = 0;
  for (const employee of company.staff) {
    if ((team && employee.team !== team) || !(employee.active || withLeavers)) {
      continue;
    }
    totals.people++;
    totals.gross = cents(totals.gross + employee.year.gross);
    totals.tax = cents(totals.tax + employee.year.tax);
    totals.cost = cents(totals.cost + employee.year.gross + employee.year.matched);
    if (employee.year.net > most) {
      most = employee.year.net;
      totals.topEarner = employee.name;
    }
  }
  return totals;
}
