// Every string reaches the document through here, as text, with what cannot be seen spelled out.

const INVISIBLE = /((?![\n\t])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u00ad\u200b\u2060\ufeff])/u;

/** @param {string} character */
function escapeOf(character) {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/**
 * One line of plain text, for places that take no elements: titles, labels and the canvas.
 * @param {string} text
 */
function plain(text) {
  return text.replace(new RegExp(`${INVISIBLE.source}|[\n\t]`, 'gu'), escapeOf);
}

/**
 * Replaces the children of `parent`. Those that are `false` or `undefined` are left out.
 * @param {Element} parent
 * @param {Child[]} children
 */
function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) {
    if (typeof child === 'string') {
      child.split(INVISIBLE).forEach((part, i) => parent.append(i % 2 ? el('span', 'escape', escapeOf(part)) : part));
    } else if (child) {
      parent.append(child);
    }
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function el(tag, className = '', ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  fill(element, children.flat());
  return element;
}

/**
 * An element of page.html.
 * @param {string} id
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Hides what only repeats the text beside it from screen readers.
 * @param {HTMLElement} element
 */
function ornament(element) {
  element.setAttribute('aria-hidden', 'true');
  return element;
}

/**
 * Says `text` to screen readers.
 * @param {string} text
 */
function announce(text) {
  fill(byId('announcement'), [text]);
}
