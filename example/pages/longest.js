// The longest of some words. It crashes.
function longest(words) {
  if (!Array.isArray(words)) throw new TypeError('expected a list of words');
  var best = '';
  for (var i = 0; i <= words.length; i++) {
    if (words[i].length > best.length) best = words[i];
  }
  return best;
}
