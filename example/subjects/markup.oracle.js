// Removes the tags from HTML: '<a title="x > y">link</a>' becomes 'link'.
// Inside a tag, a quoted value may hold any character; outside, quotes are ordinary text.
function removeMarkup(html) {
  let text = '';
  let inTag = false;
  let quote = null;
  for (const character of html) {
    if (quote !== null) {
      if (character === quote) quote = null;
    } else if (character === '<') {
      inTag = true;
    } else if (character === '>' && inTag) {
      inTag = false;
    } else if (inTag && (character === '"' || character === "'")) {
      quote = character;
    } else if (!inTag) {
      text += character;
    }
  }
  return text;
}
