// The String methods that Duktape lacks or gets wrong, as Node.js 20 has them.
(/** @param {Host} host */ function (host) {
  'use strict';

  var PAIR_OR_SURROGATE = /[\ud800-\udbff][\udc00-\udfff]|[\ud800-\udfff]/g;

  // Latin-1 from U+00C0 on, as a letter and an index into MARKS; a space where there is none.
  var LETTERS = 'AAAAAA CEEEEIIII NOOOOO  UUUUY  aaaaaa ceeeeiiii nooooo  uuuuy y';
  var ACCENTS = '102543 610241024 510254  10240  102543 610241024 510254  10240 4';
  // In collation order: acute, grave, circumflex, ring, diaeresis, tilde, cedilla.
  var MARKS = '\u0301\u0300\u0302\u030a\u0308\u0303\u0327';
  // Each Latin-1 character that has a compatibility form, followed by that form.
  var COMPATIBLE = '|\xa0 |\xa8 \u0308|\xaaa|\xaf \u0304|\xb22|\xb33|\xb4 \u0301|\xb5\u03bc|\xb8 \u0327|\xb91|\xbao|' +
    '\xbc1\u20444|\xbd1\u20442|\xbe3\u20444|';
  // ICU's root collation without case and accents.
  var ALPHABET = '\t\n\v\f\r\x85 _-,;:!\xa1?\xbf.\xb7\'"\xab\xbb()[]{}\xa7\xb6@*/\u2044\\&#%`\xb4^\xaf\xa8\xb8\xb0\xa9\xae' +
    '+\xb1\xf7\xd7<=>\xac|\xa6~\xa4\xa2$\xa3\xa50123456789abcdefghijklmnopqrstuvwxyz\xfe\xb5';
  // What other letters collate as. A digit is an accent that ranks after those of MARKS.
  var EXPANSIONS = '|\xdfs9s|\xe6a9e|\xf0d9|\xf8o7|';

  var nativeFromCharCode = String.fromCharCode;
  var iteratorPrototype = Object.defineProperty({}, Symbol.toStringTag, { value: 'RegExp String Iterator' });

  /** @param {any} value */
  function toInteger(value) { return Math.trunc(value) || 0; }

  /** @param {unknown} receiver */
  function textOf(receiver) {
    if (receiver === undefined || receiver === null) throw new TypeError('String method called on ' + receiver);
    return String(receiver);
  }

  /** The text of a receiver that is about to be walked in full. @param {unknown} receiver */
  function chargedText(receiver) {
    var text = textOf(receiver);
    host.charge(text.length);
    return text;
  }

  /** @param {string} table @param {string} character */
  function lookUp(table, character) {
    var start = character > '\x7f' ? table.indexOf('|' + character) : -1;
    return start < 0 ? '' : table.slice(start + 2, table.indexOf('|', start + 2));
  }

  /** @param {string} text @param {any} length @param {any} filler */
  function padding(text, length, filler) {
    var missing = toInteger(length) - text.length;
    if (missing <= 0) return '';
    filler = filler === undefined ? ' ' : String(filler);
    if (filler === '') return '';
    host.charge(text.length + missing);
    return filler.repeat(missing / filler.length) + filler.slice(0, missing % filler.length);
  }

  /** @param {RegExp} pattern */
  function requireGlobal(pattern) {
    if (!pattern.global) throw new TypeError('a non-global RegExp cannot match all');
    return pattern;
  }

  /** @param {string} text */
  function mendSurrogates(text) {
    return text.replace(PAIR_OR_SURROGATE, function (found) { return found.length === 2 ? found : '\ufffd'; });
  }

  /** @param {string} character */
  function decompose(character) {
    var index = character.charCodeAt(0) - 0xc0;
    return LETTERS.charAt(index) > ' ' ? LETTERS[index] + MARKS[Number(ACCENTS[index])] : character;
  }

  /** @param {string} pair A character and a mark. */
  function compose(pair) {
    for (var i = 0; i < LETTERS.length; i++) {
      var composed = nativeFromCharCode(0xc0 + i);
      if (LETTERS[i] === pair[0] && decompose(composed) === pair) return composed;
    }
    return host.unsupported('normalize beyond Latin-1');
  }

  /** Three texts that compare as letters, then accents, then case and variants do. @param {string} text @param {number} start */
  function collationKey(text, start) {
    var letters = '';
    var accents = '';
    var variants = '';
    for (var i = start; i < text.length; i++) {
      var character = text[i];
      if (character > '\xff') host.unsupported('localeCompare beyond Latin-1');
      var lower = character.toLowerCase();
      var variant = lower === character ? 0 : 1;
      var parts = lower;
      if (character > '\x7f') {
        if (character === '\xb7' && /l/i.test(text.charAt(i - 1))) parts = '\u0300\u0300';
        else if (ALPHABET.indexOf(lower) < 0) parts = lookUp(COMPATIBLE, lower) || lookUp(EXPANSIONS, lower) || decompose(lower);
        if (character < '\xc0' && parts !== lower) variant = 2;
      }
      for (var j = 0; j < parts.length; j++) {
        var rank = ALPHABET.indexOf(parts[j]);
        var accent = j > 0 && lower > '\xbf' && parts[j] <= '9' ? Number(parts[j]) : MARKS.indexOf(parts[j]);
        if (accent < 0 && rank < 0) continue; // Control characters are ignored.
        if (accent < 0) letters += nativeFromCharCode(rank);
        accents += nativeFromCharCode(accent + 1);
        variants += variant;
      }
    }
    return [letters, accents, variants];
  }

  /** @type {Record<string, (this: unknown, ...args: any[]) => unknown>} */
  var methods = {
    at: function at(index) {
      var text = textOf(this);
      index = toInteger(index);
      return text[index < 0 ? index + text.length : index];
    },
    padStart: function padStart(length) {
      var text = textOf(this);
      return padding(text, length, arguments[1]) + text;
    },
    padEnd: function padEnd(length) {
      var text = textOf(this);
      return text + padding(text, length, arguments[1]);
    },
    // The sentinel keeps the native trim away from the other end.
    trimStart: function trimStart() { return (chargedText(this) + '.').trim().slice(0, -1); },
    trimEnd: function trimEnd() { return ('.' + chargedText(this)).trim().slice(1); },
    replaceAll: function replaceAll(pattern, replacement) {
      var text = chargedText(this);
      if (pattern instanceof RegExp) return text.replace(requireGlobal(pattern), replacement);
      return text.replace(new RegExp(String(pattern).replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'g'), replacement);
    },
    matchAll: function matchAll(pattern) {
      var text = chargedText(this);
      var regExp = pattern instanceof RegExp ? new RegExp(requireGlobal(pattern)) : new RegExp(pattern, 'g');
      if (pattern instanceof RegExp) regExp.lastIndex = pattern.lastIndex;
      var iterator = Object.create(iteratorPrototype);
      host.define(iterator, {
        next: function next() {
          var match = regExp.exec(text);
          if (!match) regExp.lastIndex = text.length + 1;
          else if (match[0] === '') regExp.lastIndex++;
          return { value: match || undefined, done: !match };
        },
      });
      return iterator;
    },
    isWellFormed: function isWellFormed() {
      var text = chargedText(this);
      return mendSurrogates(text) === text;
    },
    toWellFormed: function toWellFormed() { return mendSurrogates(chargedText(this)); },
    normalize: function normalize() {
      var text = chargedText(this);
      var form = arguments[0] === undefined ? 'NFC' : String(arguments[0]);
      if (!/^NFK?[CD]$/.test(form)) throw new RangeError('The normalization form should be one of NFC, NFD, NFKC, NFKD.');
      // Beyond Latin-1 and one mark a letter, only what no form changes: ideographs, emoji and their joiners.
      if (/[^\0-\xff\u0300-\u0303\u0308\u030a\u0327\u200d\u4e00-\u9fff\ud83d\udc00-\udfff\ufe0f]/.test(text) ||
          /[\xa8-\xff\u0300-\u0327][\u0300-\u0327]/.test(text)) {
        host.unsupported('normalize beyond Latin-1');
      }
      text = form.endsWith('C') ? text.replace(/[\s\S][\u0300-\u0327]/g, compose) : text.replace(/[\xc0-\xff]/g, decompose);
      if (form[2] !== 'K') return text;
      return text.replace(/[\xa0-\xbe]/g, function (found) { return lookUp(COMPATIBLE, found) || found; });
    },
    localeCompare: function localeCompare(that) {
      var a = chargedText(this);
      var b = chargedText(String(that));
      if ((arguments[1] !== undefined && arguments[1] !== 'en-US' && arguments[1] !== 'en') || arguments[2] !== undefined) {
        host.unsupported('localeCompare with a locale or options');
      }
      if (a === b) return 0;
      var start = 0;
      while (a[start] === b[start]) start++;
      var keyA = collationKey(a, start);
      var keyB = collationKey(b, start);
      for (var level = 0; level < 3; level++) if (keyA[level] !== keyB[level]) return keyA[level] < keyB[level] ? -1 : 1;
      return 0;
    },
  };
  methods.trimLeft = methods.trimStart;
  methods.trimRight = methods.trimEnd;
  host.define(String.prototype, methods);

  host.define(String, {
    // Duktape's own makes one unit of a code point above U+FFFF.
    fromCodePoint: function fromCodePoint() {
      var text = '';
      host.charge(arguments.length);
      for (var i = 0; i < arguments.length; i++) {
        var code = +arguments[i];
        if (code % 1 !== 0 || code < 0 || code > 0x10ffff) throw new RangeError('Invalid code point ' + arguments[i]);
        text += code > 0xffff ? nativeFromCharCode(0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff)) : nativeFromCharCode(code);
      }
      return text;
    },
  });
});
