// A lender's book of amortizing loans. Rates are yearly percentages; amounts are in dollars.
function runBook(commands) {
  const book = { loans: [], month: 0, feesEarned: 0 };
  const results = [];
  for (const command of commands) {
    results.push(execute(book, command));
  }
  return results;
}

function execute(book, command) {
  if (command.op === 'open') {
    return openLoan(book, command);
  }
  if (command.op === 'quote') {
    return quote(command.amount, command.rate, command.months, command.fee);
  }
  if (command.op === 'savings') {
    return futureValue(command.amount, command.rate, command.years, command.periods);
  }
  if (command.op === 'close-month') {
    return closeMonth(book);
  }
  if (command.op === 'summary') {
    return summarize(book);
  }
  const loan = findLoan(book, command.id);
  if (loan === null) {
    return 'no such loan';
  }
  if (loan.closed) {
    return 'loan is closed';
  }
  if (command.op === 'pay') {
    return pay(loan, command.amount === undefined ? loan.payment : command.amount);
  }
  if (command.op === 'refinance') {
    return refinance(book, loan, command.rate, command.months);
  }
  if (command.op === 'schedule') {
    return schedule(loan, command.rows || 3);
  }
  if (command.op === 'payoff') {
    return payoffQuote(loan, command.days || 0);
  }
  if (command.op === 'extra') {
    return effectOfExtra(loan, command.amount);
  }
  return 'unknown command';
}

function cents(amount) {
  return Math.round(amount * 100) / 100;
}

function monthlyRate(rate) {
  return rate / 100 / 12;
}

function findLoan(book, id) {
  for (const loan of book.loans) {
    if (loan.id === id) {
      return loan;
    }
  }
  return null;
}

function validTerms(amount, rate, months) {
  if (!Number.isFinite(amount) || amount <= 0) {
    return false;
  }
  return rate >= 0 && rate <= 36 && Number.isInteger(months) && months >= 1 && months <= 480;
}

function levelPayment(amount, rate, months) {
  const r = monthlyRate(rate);
  const exact = r === 0 ? amount / months : amount * r / (1 - Math.pow(1 + r, -months));
  return Math.ceil(exact * 100 - 1e-6) / 100;
}

function presentValue(payment, r, months) {
  if (r === 0) {
    return payment * months;
  }
  return payment * (1 - Math.pow(1 + r, -months)) / r;
}

// The yearly rate at which the payments are worth what the borrower received.
function annualPercentageRate(received, payment, months) {
  let low = 0;
  let high = 1;
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (presentValue(payment, middle, months) > received) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return Number((low * 1200).toFixed(3));
}

function quote(amount, rate, months, fee) {
  if (!validTerms(amount, rate, months)) {
    return 'invalid terms';
  }
  const payment = levelPayment(amount, rate, months);
  const charge = fee === undefined ? Math.min(cents(amount * 0.01), 500) : fee;
  const apr = charge > 0 ? annualPercentageRate(amount - charge, payment, months) : rate;
  return { payment, apr, cost: cents(payment * months + charge - amount) };
}

function futureValue(amount, rate, years, periods) {
  if (periods === 'continuous') {
    return cents(amount * Math.exp(rate / 100 * years));
  }
  const perYear = periods || 12;
  const whole = Math.floor(years * perYear);
  const periodRate = rate / 100 / perYear;
  const compounded = amount * Math.pow(1 + periodRate, whole);
  const stub = years * perYear - whole;
  return cents(compounded * (1 + periodRate * stub));
}

function openLoan(book, terms) {
  if (findLoan(book, terms.id) !== null) {
    return 'duplicate id';
  }
  if (!validTerms(terms.amount, terms.rate, terms.months)) {
    return 'invalid terms';
  }
  const loan = {
    id: terms.id,
    rate: terms.rate,
    monthsLeft: terms.months,
    balance: terms.amount,
    payment: levelPayment(terms.amount, terms.rate, terms.months),
    interestDue: 0,
    feesDue: 0,
    paidThisMonth: 0,
    missed: 0,
    age: 0,
    closed: false,
  };
  book.loans.push(loan);
  return loan.payment;
}

// Money goes to fees first, then to interest, then to principal.
function pay(loan, amount) {
  if (!(amount > 0)) {
    return 'invalid amount';
  }
  const fees = Math.min(amount, loan.feesDue);
  const interest = Math.min(cents(amount - fees), loan.interestDue);
  const principal = Math.min(cents(amount - fees - interest), loan.balance);
  loan.feesDue = cents(loan.feesDue - fees);
  loan.interestDue = cents(loan.interestDue - interest);
  loan.balance = cents(loan.balance - principal);
  loan.paidThisMonth = cents(loan.paidThisMonth + amount);
  if (loan.balance === 0) {
    loan.closed = true;
    return { closed: true, refund: Math.abs(cents(amount - fees - interest - principal)) };
  }
  return { interest, principal, balance: loan.balance };
}

function lateFee(loan) {
  const shortfall = loan.payment - loan.paidThisMonth;
  const fee = Math.max(cents(shortfall * 0.05), 10);
  return loan.missed >= 3 ? fee * 2 : fee;
}

function closeMonth(book) {
  const late = [];
  book.month++;
  for (const loan of book.loans) {
    if (loan.closed) {
      continue;
    }
    if (loan.age > 0 && loan.paidThisMonth < loan.payment) {
      loan.missed++;
      const fee = lateFee(loan);
      loan.feesDue = cents(loan.feesDue + fee);
      book.feesEarned = cents(book.feesEarned + fee);
      late.push(loan.id);
    } else {
      loan.missed = 0;
    }
    loan.interestDue = cents(loan.interestDue + loan.balance * monthlyRate(loan.rate));
    loan.paidThisMonth = 0;
    loan.monthsLeft = Math.max(loan.monthsLeft - 1, 1);
    loan.age++;
  }
  return { month: book.month, late };
}

function refinance(book, loan, rate, months) {
  const term = months === undefined ? loan.monthsLeft : months;
  if (!validTerms(loan.balance, rate, term)) {
    return 'invalid terms';
  }
  if (loan.missed > 1) {
    return 'loan is in arrears';
  }
  const fee = cents(loan.balance * 0.005);
  book.feesEarned = cents(book.feesEarned + fee);
  loan.balance = cents(loan.balance + loan.interestDue + fee);
  loan.interestDue = 0;
  loan.rate = rate;
  loan.monthsLeft = term;
  loan.payment = levelPayment(loan.balance, rate, term);
  return loan.payment;
}

function schedule(loan, count) {
  const rows = [];
  let balance = loan.balance;
  while (rows.length < count && balance > 0) {
    const interest = cents(balance * monthlyRate(loan.rate));
    const principal = Math.min(cents(loan.payment - interest), balance);
    balance = cents(balance - principal);
    rows.push([interest, principal, balance]);
  }
  return rows;
}

function payoffQuote(loan, days) {
  const perDiem = loan.balance * loan.rate / 100 / 365;
  const penalty = loan.age < 3 && loan.monthsLeft > 60 ? loan.balance * 0.02 : 0;
  return cents(loan.balance + loan.interestDue + loan.feesDue + perDiem * days + penalty);
}

function project(balance, rate, payment) {
  let months = 0;
  let interest = 0;
  while (balance > 0 && months < 600) {
    const accrued = cents(balance * monthlyRate(rate));
    interest += accrued;
    balance = cents(balance + accrued - payment);
    months++;
  }
  return { months, interest };
}

function effectOfExtra(loan, extra) {
  const usual = project(loan.balance, loan.rate, loan.payment);
  const faster = project(loan.balance, loan.rate, loan.payment + extra);
  return { monthsSaved: usual.months - faster.months, interestSaved: cents(usual.interest - faster.interest) };
}

function summarize(book) {
  let outstanding = 0;
  let weighted = 0;
  let atRisk = 0;
  for (const loan of book.loans) {
    outstanding += loan.balance;
    weighted += loan.balance * loan.rate;
    if (loan.missed >= 2) {
      atRisk += loan.balance;
    }
  }
  const averageRate = outstanding > 0 ? cents(weighted / outstanding) : 0;
  return { outstanding: cents(outstanding), averageRate, atRisk: cents(atRisk), fees: book.feesEarned };
}
