// Tools for English text: counting words, changing their case and making slugs.
// Commands look like ["count", "Two words"]; each yields one result.
function runWords(commands) {
  const results = [];
  for (const command of commands) {
    results.push(execute(command[0], command[1], command[2]));
  }
  return results;
}

function execute(name, text, argument) {
  if (typeof text !== 'string') return 'error: expected text';
  if (name === 'count') return splitWords(text).length;
  if (name === 'longest') return longest(splitWords(text));
  if (name === 'commonest') return commonest(splitWords(lowerCase(text)));
  if (name === 'slug') return splitWords(lowerCase(text)).join('-');
  if (name === 'title') return titleCase(text);
  if (name === 'palindrome') return isPalindrome(splitWords(lowerCase(text)).join(''));
  if (name === 'wrap') return wrap(text, argument);
  return 'error: unknown command';
}

function isLower(character) {
  return character >= 'a' && character <= 'z';
}

function isUpper(character) {
  return character >= 'A' && character <= 'Z';
}

function isDigit(character) {
  return character >= '0' && character <= '9';
}

function isWordCharacter(character) {
  return isLower(character) || isUpper(character) || isDigit(character);
}

function lowerCase(text) {
  let lowered = '';
  for (const character of text) {
    lowered += isUpper(character) ? character.toLowerCase() : character;
  }
  return lowered;
}

function titleCase(text) {
  let title = '';
  let insideWord = false;
  for (const character of lowerCase(text)) {
    title += isLower(character) && !insideWord ? character.toUpperCase() : character;
    insideWord = isWordCharacter(character);
  }
  return title;
}

function splitWords(text) {
  const words = [];
  let word = '';
  for (const character of text + ' ') {
    if (isWordCharacter(character)) {
      word += character;
    } else if (word !== '') {
      words.push(word);
      word = '';
    }
  }
  return words;
}

function longest(words) {
  let best = '';
  for (const word of words) {
    if (word.length > best.length) best = word;
  }
  return best;
}

function occurrences(words, wanted) {
  let count = 0;
  for (const word of words) {
    if (word === wanted) count++;
  }
  return count;
}

// The most frequent word; of several, the one that comes first.
function commonest(words) {
  let best = { word: null, count: 0 };
  for (const word of words) {
    const count = occurrences(words, word);
    if (count > best.count) best = { word, count };
  }
  return best;
}

function isPalindrome(letters) {
  for (let i = 0; i < letters.length / 2; i++) {
    if (letters[i] !== letters[letters.length - 1 - i]) return false;
  }
  return true;
}

// Breaks the text at spaces. A word longer than the width gets a line of its own.
function wrap(text, width) {
  if (!Number.isInteger(width) || width < 1) return 'error: bad width';
  const lines = [];
  let line = '';
  for (const piece of text.split(' ')) {
    if (piece === '') continue;
    if (line === '') {
      line = piece;
    } else if (line.length + 1 + piece.length <= width) {
      line += ' ' + piece;
    } else {
      lines.push(line);
      line = piece;
    }
  }
  if (line !== '') lines.push(line);
  return lines;
}
