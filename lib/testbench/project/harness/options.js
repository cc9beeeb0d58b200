// Edits a runner's command line.
'use strict';

/**
 * @param {string[]} args
 * @param {RegExp} switches options to drop, with a `true`, `false` or number that follows
 * @param {RegExp} [valued] options to drop with their values
 * @param {RegExp} [listed] options to drop with every word up to the next option
 */
function withoutOptions(args, switches, valued, listed) {
  const kept = [];
  for (let i = 0; i < args.length; i++) {
    const [name, value] = args[i].split('=');
    const takesValue = valued?.test(name);
    if (listed?.test(name)) while (/^[^-]/.test(args[i + 1] ?? '')) i++;
    else if (!takesValue && !switches.test(name)) kept.push(args[i]);
    else if (value === undefined && (takesValue || /^(true|false|\d+)$/.test(args[i + 1]))) i++;
  }
  return kept;
}

/** Splits NODE_OPTIONS as Node does, but keeps the quotes. @param {string} text @returns {string[]} */
const wordsOf = (text) => text.match(/(?:[^ "]|"(?:\\.|[^"\\])*")+/g) ?? [];

/** @param {string[]} args @param {RegExp} option @returns {string[]} each value that it is given, after `=` or as the next word */
function valuesOf(args, option) {
  const words = args.flatMap((arg) => /^(-[^=]+)=(.*)$/s.exec(arg)?.slice(1) ?? arg);
  return words.filter((word, i) => i > 0 && option.test(words[i - 1]));
}

/** Gives this process's script other options. What follows `--` stays. @param {(options: string[]) => string[]} edit */
function editOptions(edit) {
  const end = process.argv.includes('--') ? process.argv.indexOf('--') : process.argv.length;
  process.argv.splice(2, end - 2, ...edit(process.argv.slice(2, end)));
}

module.exports = { editOptions, valuesOf, withoutOptions, wordsOf };
