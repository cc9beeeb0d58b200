// A text buffer with a cursor, a selection, a clipboard and an undo history.
function runEditor(commands, initialText) {
  const editor = {
    text: initialText || '',
    cursor: 0,
    anchor: null,
    goalColumn: null,
    clipboard: '',
    undo: [],
    redo: [],
    typing: false,
  };
  const messages = [];
  for (const command of commands) {
    const message = handle(editor, command[0], command[1], command[2]);
    if (message !== undefined) {
      messages.push(message);
    }
  }
  return { text: editor.text, cursor: editor.cursor, messages };
}

function handle(editor, name, first, second) {
  if (name !== 'type') {
    editor.typing = false;
  }
  if (name !== 'move' && name !== 'select') {
    editor.goalColumn = null;
  }
  if (name === 'type') {
    typeText(editor, String(first));
  } else if (name === 'enter') {
    newLine(editor);
  } else if (name === 'backspace') {
    erase(editor, -(first || 1));
  } else if (name === 'delete') {
    erase(editor, first || 1);
  } else if (name === 'move' || name === 'select') {
    move(editor, first, second || 1, name === 'select');
  } else if (name === 'copy' || name === 'cut') {
    return copy(editor, name === 'cut');
  } else if (name === 'paste') {
    replaceSelection(editor, editor.clipboard);
  } else if (name === 'indent') {
    indentLines(editor, first === undefined ? 2 : first);
  } else if (name === 'find') {
    return find(editor, String(first), second);
  } else if (name === 'replace') {
    return replaceEverywhere(editor, String(first), second || '');
  } else if (name === 'undo') {
    return undo(editor);
  } else if (name === 'redo') {
    return redo(editor);
  } else if (name === 'status') {
    return status(editor);
  } else {
    return 'unknown command';
  }
}

function lineStart(text, at) {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

function lineEnd(text, at) {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

function leadingSpaces(text, start) {
  let count = 0;
  while (text[start + count] === ' ') {
    count++;
  }
  return count;
}

function isWordChar(ch) {
  return ch === '_' || (ch >= '0' && ch <= '9') || ch.toLowerCase() !== ch.toUpperCase();
}

function selection(editor) {
  const other = editor.anchor === null ? editor.cursor : editor.anchor;
  return { from: Math.min(other, editor.cursor), to: Math.max(other, editor.cursor) };
}

function splice(editor, at, length, inserted) {
  editor.text = editor.text.slice(0, at) + inserted + editor.text.slice(at + length);
  editor.cursor = at + inserted.length;
  editor.anchor = null;
}

// Applies a change and records it, as its own undo step or as part of the last one.
function edit(editor, from, to, inserted, joinLast) {
  if (from === to && inserted === '') {
    return;
  }
  const change = { at: from, removed: editor.text.slice(from, to), inserted, cursor: editor.cursor };
  if (joinLast && editor.undo.length > 0) {
    editor.undo[editor.undo.length - 1].push(change);
  } else {
    editor.undo.push([change]);
  }
  if (editor.undo.length > 20) {
    editor.undo.shift();
  }
  editor.redo = [];
  splice(editor, from, to - from, inserted);
}

function undo(editor) {
  if (editor.undo.length === 0) {
    return 'nothing to undo';
  }
  const changes = editor.undo.pop();
  for (const change of changes.slice().reverse()) {
    splice(editor, change.at, change.inserted.length, change.removed);
  }
  editor.cursor = changes[0].cursor;
  editor.redo.push(changes);
}

function redo(editor) {
  if (editor.redo.length === 0) {
    return 'nothing to redo';
  }
  const changes = editor.redo.pop();
  for (const change of changes) {
    splice(editor, change.at, change.removed.length, change.inserted);
  }
  editor.undo.push(changes);
}

function replaceSelection(editor, text, joinLast) {
  const range = selection(editor);
  edit(editor, range.from, range.to, text, joinLast);
}

function typeText(editor, text) {
  replaceSelection(editor, text, editor.typing);
  editor.typing = text !== '' && !text.endsWith(' ');
}

function newLine(editor) {
  const from = selection(editor).from;
  const start = lineStart(editor.text, from);
  let depth = Math.min(leadingSpaces(editor.text, start), from - start);
  if (editor.text[from - 1] === '{') {
    depth += 2;
  }
  replaceSelection(editor, '\n' + ' '.repeat(depth));
}

function erase(editor, count) {
  const range = selection(editor);
  if (range.from < range.to) {
    edit(editor, range.from, range.to, '');
  } else if (count < 0) {
    edit(editor, Math.max(editor.cursor + count, 0), editor.cursor, '');
  } else {
    edit(editor, editor.cursor, Math.min(editor.cursor + count, editor.text.length), '');
  }
}

function nextWord(text, from) {
  let at = from;
  while (at < text.length && !isWordChar(text[at])) {
    at++;
  }
  while (at < text.length && isWordChar(text[at])) {
    at++;
  }
  return at;
}

function previousWord(text, from) {
  let at = from;
  while (at > 0 && !isWordChar(text[at - 1])) {
    at--;
  }
  while (at > 0 && isWordChar(text[at - 1])) {
    at--;
  }
  return at;
}

function verticalTarget(editor, down) {
  const text = editor.text;
  const start = lineStart(text, editor.cursor);
  const end = lineEnd(text, editor.cursor);
  if (editor.goalColumn === null) {
    editor.goalColumn = editor.cursor - start;
  }
  if (down ? end === text.length : start === 0) {
    return editor.cursor;
  }
  const target = down ? end + 1 : lineStart(text, start - 1);
  return Math.min(target + editor.goalColumn, lineEnd(text, target));
}

function destination(editor, motion) {
  if (motion === 'up' || motion === 'down') {
    return verticalTarget(editor, motion === 'down');
  }
  editor.goalColumn = null;
  if (motion === 'left') {
    return Math.max(editor.cursor - 1, 0);
  } else if (motion === 'right') {
    return Math.min(editor.cursor + 1, editor.text.length);
  } else if (motion === 'home') {
    return lineStart(editor.text, editor.cursor);
  } else if (motion === 'end') {
    return lineEnd(editor.text, editor.cursor);
  } else if (motion === 'word') {
    return nextWord(editor.text, editor.cursor);
  } else if (motion === 'back') {
    return previousWord(editor.text, editor.cursor);
  }
  return editor.cursor;
}

function move(editor, motion, times, extend) {
  if (!extend) {
    editor.anchor = null;
  } else if (editor.anchor === null) {
    editor.anchor = editor.cursor;
  }
  for (let i = 0; i < times; i++) {
    editor.cursor = destination(editor, motion);
  }
}

function copy(editor, remove) {
  const range = selection(editor);
  if (range.from === range.to) {
    return 'nothing selected';
  }
  editor.clipboard = editor.text.slice(range.from, range.to);
  if (remove) {
    replaceSelection(editor, '');
  }
}

function indentLines(editor, width) {
  const range = selection(editor);
  const from = lineStart(editor.text, range.from);
  const to = lineEnd(editor.text, range.to);
  const lines = [];
  for (const line of editor.text.slice(from, to).split('\n')) {
    if (width < 0) {
      lines.push(line.slice(Math.min(-width, leadingSpaces(line, 0))));
    } else {
      lines.push(line === '' ? line : ' '.repeat(width) + line);
    }
  }
  edit(editor, from, to, lines.join('\n'));
}

function find(editor, query, ignoreCase) {
  const text = ignoreCase ? editor.text.toLowerCase() : editor.text;
  const needle = ignoreCase ? query.toLowerCase() : query;
  let at = text.indexOf(needle, editor.cursor);
  if (at < 0) {
    at = text.indexOf(needle);
  }
  if (at < 0 || needle === '') {
    return 'not found';
  }
  editor.anchor = at;
  editor.cursor = at + needle.length;
  return 'found at ' + at;
}

function replaceEverywhere(editor, query, replacement) {
  let count = 0;
  let at = query === '' ? -1 : editor.text.indexOf(query);
  while (at >= 0) {
    edit(editor, at, at + query.length, replacement, count > 0);
    count++;
    at = editor.text.indexOf(query, at + replacement.length);
  }
  return count + ' replaced';
}

function status(editor) {
  const row = editor.text.slice(0, editor.cursor).split('\n').length;
  const column = editor.cursor - lineStart(editor.text, editor.cursor) + 1;
  const range = selection(editor);
  const selected = range.to > range.from ? ' (' + (range.to - range.from) + ' selected)' : '';
  return 'Ln ' + row + ', Col ' + column + selected;
}
