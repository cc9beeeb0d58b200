// A table that reads and writes comma-separated text. Its first row names the columns.
// A field may be quoted; inside quotes, "" stands for one quotation mark.
function runCsv(commands) {
  const table = { header: [], rows: [] };
  const results = [];
  for (const command of commands) {
    results.push(execute(table, command[0], command.slice(1)));
  }
  return results;
}

function execute(table, name, args) {
  if (name === 'load') return load(table, args[0]);
  if (name === 'append') return append(table, args[0]);
  if (name === 'count') return table.rows.length;
  if (name === 'write') return formatTable(table);
  if (!['column', 'sum', 'find'].includes(name)) return 'error: unknown command';
  const index = table.header.indexOf(args[0]);
  if (index < 0) return 'error: unknown column';
  if (name === 'column') return column(table, index);
  if (name === 'sum') return sum(column(table, index));
  return findRows(table, index, args[1]);
}

function parse(text) {
  const rows = [];
  let row = [];
  let field = '';
  let quoted = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (quoted && character === '"' && text[i + 1] === '"') {
      field += '"';
      i++;
    } else if (character === '"') {
      quoted = !quoted;
    } else if (quoted || !isSeparator(character)) {
      field += character;
    } else {
      row.push(field);
      field = '';
      if (character === '\n') {
        rows.push(row);
        row = [];
      }
    }
  }
  if (field !== '' || row.length > 0) {
    row.push(field);
    rows.push(row);
  }
  return rows;
}

function isSeparator(character) {
  return character === ',' || character === '\n';
}

function load(table, text) {
  const rows = parse(text);
  if (rows.length === 0) return 'error: no header';
  table.header = rows[0];
  table.rows = [];
  return addRows(table, rows.slice(1));
}

function append(table, text) {
  if (table.header.length === 0) return 'error: no header';
  return addRows(table, parse(text));
}

// Short rows are padded with empty fields, long ones are cut.
function addRows(table, rows) {
  for (const row of rows) {
    while (row.length < table.header.length) {
      row.push('');
    }
    table.rows.push(row.slice(0, table.header.length));
  }
  return rows.length;
}

function column(table, index) {
  const fields = [];
  for (const row of table.rows) {
    fields.push(row[index]);
  }
  return fields;
}

function sum(fields) {
  let total = 0;
  for (const field of fields) {
    if (Number.isFinite(Number(field))) total += Number(field);
  }
  return total;
}

function findRows(table, index, wanted) {
  const found = [];
  for (const row of table.rows) {
    if (row[index] === wanted) found.push(row);
  }
  return found;
}

function formatField(field) {
  const needsQuotes = field.includes(',') || field.includes('"') || field.includes('\n');
  return needsQuotes ? '"' + field.replaceAll('"', '""') + '"' : field;
}

function formatTable(table) {
  let text = '';
  for (const row of [table.header].concat(table.rows)) {
    const fields = [];
    for (const field of row) {
      fields.push(formatField(field));
    }
    text += fields.join(',') + '\n';
  }
  return text;
}
