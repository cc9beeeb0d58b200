// A small bank: accounts with a balance in whole cents and a history of changes.
// Commands look like ["deposit", "ada", 500]; a refused one changes nothing.
function runLedger(commands) {
  const accounts = [];
  const results = [];
  for (const command of commands) {
    results.push(execute(accounts, command[0], command.slice(1)));
  }
  return results;
}

function execute(accounts, name, args) {
  if (name === 'open') return open(accounts, args[0]);
  if (name === 'total') return totalBalance(accounts);
  if (name === 'richest') return richest(accounts);
  if (name === 'interest') return payInterest(accounts, args[0]);
  const account = findAccount(accounts, args[0]);
  if (account === null) return 'error: unknown account';
  if (name === 'deposit') return deposit(account, args[1]);
  if (name === 'withdraw') return withdraw(account, args[1]);
  if (name === 'transfer') return transfer(account, findAccount(accounts, args[1]), args[2]);
  if (name === 'balance') return account.balance;
  if (name === 'statement') return statement(account);
  return 'error: unknown command';
}

function findAccount(accounts, owner) {
  for (const account of accounts) {
    if (account.owner === owner) return account;
  }
  return null;
}

function isAmount(value) {
  return Number.isInteger(value) && value > 0;
}

function open(accounts, owner) {
  if (typeof owner !== 'string' || owner === '') return 'error: bad name';
  if (findAccount(accounts, owner) !== null) return 'error: already open';
  accounts.push({ owner, balance: 0, history: [] });
  return 'ok';
}

function deposit(account, amount) {
  if (!isAmount(amount)) return 'error: bad amount';
  account.balance += amount;
  record(account, 'deposit', amount);
  return account.balance;
}

function withdraw(account, amount) {
  if (!isAmount(amount)) return 'error: bad amount';
  if (amount > account.balance) return 'error: insufficient funds';
  account.balance -= amount;
  record(account, 'withdrawal', -amount);
  return account.balance;
}

function transfer(source, target, amount) {
  if (target === null) return 'error: unknown account';
  if (source === target) return 'error: same account';
  if (!isAmount(amount)) return 'error: bad amount';
  const cost = amount + transferFee(amount);
  if (cost > source.balance) return 'error: insufficient funds';
  source.balance -= cost;
  target.balance += amount;
  record(source, 'to ' + target.owner, -cost);
  record(target, 'from ' + source.owner, amount);
  return source.balance;
}

// Small transfers are free; the others cost 1%, up to a cap.
function transferFee(amount) {
  if (amount < 1000) return 0;
  return Math.min(Math.floor(amount / 100), 250);
}

function payInterest(accounts, percent) {
  if (!Number.isFinite(percent) || percent < 0) return 'error: bad rate';
  let paid = 0;
  for (const account of accounts) {
    const interest = Math.floor((account.balance * percent) / 100);
    if (interest === 0) continue;
    account.balance += interest;
    record(account, 'interest', interest);
    paid += interest;
  }
  return paid;
}

function totalBalance(accounts) {
  let total = 0;
  for (const account of accounts) {
    total += account.balance;
  }
  return total;
}

function richest(accounts) {
  let best = null;
  for (const account of accounts) {
    if (best === null || account.balance > best.balance) best = account;
  }
  return best === null ? null : best.owner;
}

function record(account, label, change) {
  account.history.push({ label, change });
}

// The three latest changes, oldest first.
function statement(account) {
  const lines = [];
  for (const entry of account.history.slice(-3)) {
    lines.push(entry.label + ' ' + formatChange(entry.change));
  }
  return lines;
}

function formatChange(cents) {
  const size = Math.abs(cents);
  const sign = cents < 0 ? '-' : '+';
  return sign + Math.floor(size / 100) + '.' + String(size % 100).padStart(2, '0');
}
