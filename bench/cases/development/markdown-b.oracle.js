// Converts a small dialect of Markdown to HTML. Options: toc, breaks, baseUrl.
function render(text, options) {
  const settings = options || {};
  const doc = {
    headings: [],
    slugs: [],
    breaks: settings.breaks === true,
    baseUrl: settings.baseUrl || '',
  };
  const body = renderBlocks(text.split('\n'), doc);
  if (settings.toc && doc.headings.length > 0) {
    return tableOfContents(doc.headings) + '\n' + body;
  }
  return body;
}

function renderBlocks(lines, doc) {
  const out = [];
  let at = 0;
  while (at < lines.length) {
    const line = lines[at];
    if (line.trim() === '') {
      at++;
    } else if (line.startsWith('```')) {
      at = readFence(lines, at, out);
    } else if (headingLevel(line) > 0) {
      out.push(renderHeading(line, doc));
      at++;
    } else if (isRule(line)) {
      out.push('<hr>');
      at++;
    } else if (line.startsWith('>')) {
      at = readQuote(lines, at, out, doc);
    } else if (listMarker(line) !== null) {
      at = readList(lines, at, out, doc);
    } else {
      at = readParagraph(lines, at, out, doc);
    }
  }
  return out.join('\n');
}

function startsBlock(line) {
  if (line.trim() === '' || line.startsWith('```') || line.startsWith('>')) {
    return true;
  }
  return headingLevel(line) > 0 || isRule(line) || listMarker(line) !== null;
}

function headingLevel(line) {
  let level = 0;
  while (line[level] === '#') {
    level++;
  }
  return level <= 6 && line[level] === ' ' ? level : 0;
}

function isRule(line) {
  const marks = line.split(' ').join('');
  if (marks.length < 3 || !'-*_'.includes(marks[0])) {
    return false;
  }
  return marks === marks[0].repeat(marks.length);
}

function isDigit(ch) {
  return ch >= '0' && ch <= '9';
}

function listMarker(line) {
  if (line.startsWith('- ') || line.startsWith('* ')) {
    return { ordered: false, start: 1, width: 2 };
  }
  let digits = 0;
  while (digits < line.length && isDigit(line[digits])) {
    digits++;
  }
  if (digits > 0 && line.startsWith('. ', digits)) {
    return { ordered: true, start: Number(line.slice(0, digits)), width: digits + 2 };
  }
  return null;
}

function renderHeading(line, doc) {
  const level = headingLevel(line);
  const title = line.slice(level).trim();
  const id = uniqueSlug(title, doc.slugs);
  doc.headings.push({ level, title, id });
  return '<h' + level + ' id="' + id + '">' + renderInline(title, doc) + '</h' + level + '>';
}

function uniqueSlug(title, taken) {
  let base = '';
  for (const ch of title.toLowerCase()) {
    if (isDigit(ch) || (ch >= 'a' && ch <= 'z')) {
      base += ch;
    } else if (base !== '' && !base.endsWith('-')) {
      base += '-';
    }
  }
  if (base.endsWith('-')) {
    base = base.slice(0, -1);
  }
  let slug = base;
  let copy = 1;
  while (taken.includes(slug)) {
    slug = base + '-' + copy;
    copy++;
  }
  taken.push(slug);
  return slug;
}

function readFence(lines, start, out) {
  const language = lines[start].slice(3).trim();
  const code = [];
  let at = start + 1;
  while (at < lines.length && !lines[at].startsWith('```')) {
    code.push(escapeHtml(lines[at]));
    at++;
  }
  const attribute = language === '' ? '' : ' class="language-' + escapeHtml(language) + '"';
  out.push('<pre><code' + attribute + '>' + code.join('\n') + '</code></pre>');
  return at + 1;
}

function readQuote(lines, start, out, doc) {
  const inner = [];
  let at = start;
  while (at < lines.length && lines[at].startsWith('>')) {
    inner.push(lines[at].slice(lines[at][1] === ' ' ? 2 : 1));
    at++;
  }
  out.push('<blockquote>' + renderBlocks(inner, doc) + '</blockquote>');
  return at;
}

function readList(lines, start, out, doc) {
  const first = listMarker(lines[start]);
  const items = [];
  let at = start;
  while (at < lines.length) {
    const marker = listMarker(lines[at]);
    if (marker !== null && marker.ordered === first.ordered) {
      items.push(lines[at].slice(marker.width));
    } else if (lines[at].startsWith('  ') && lines[at].trim() !== '') {
      items[items.length - 1] += ' ' + lines[at].trim();
    } else {
      break;
    }
    at++;
  }
  const tag = first.ordered ? 'ol' : 'ul';
  let html = '<' + tag + (first.start === 1 ? '' : ' start="' + first.start + '"') + '>';
  for (const item of items) {
    html += '<li>' + renderItem(item, doc) + '</li>';
  }
  out.push(html + '</' + tag + '>');
  return at;
}

function renderItem(item, doc) {
  if (item.startsWith('[ ] ') || item.startsWith('[x] ')) {
    const checked = item[1] === 'x' ? ' checked' : '';
    return '<input type="checkbox"' + checked + '> ' + renderInline(item.slice(4), doc);
  }
  return renderInline(item, doc);
}

function readParagraph(lines, start, out, doc) {
  const parts = [];
  let at = start;
  do {
    parts.push(renderInline(lines[at].trim(), doc));
    at++;
  } while (at < lines.length && !startsBlock(lines[at]));
  out.push('<p>' + parts.join(doc.breaks ? '<br>' : ' ') + '</p>');
  return at;
}

function renderInline(text, doc) {
  let html = '';
  let at = 0;
  while (at < text.length) {
    const span = readSpan(text, at, doc);
    if (span === null) {
      html += escapeHtml(text[at]);
      at++;
    } else {
      html += span.html;
      at = span.end;
    }
  }
  return html;
}

function readSpan(text, at, doc) {
  const ch = text[at];
  if (ch === '\\' && at + 1 < text.length && '\\`*_[]#'.includes(text[at + 1])) {
    return { html: text[at + 1], end: at + 2 };
  }
  if (ch === '`') {
    const close = text.indexOf('`', at + 1);
    if (close < 0) {
      return null;
    }
    return { html: '<code>' + escapeHtml(text.slice(at + 1, close)) + '</code>', end: close + 1 };
  }
  if (text.startsWith('**', at)) {
    return readDelimited(text, at, '**', 'strong', doc);
  }
  if (text.startsWith('~~', at)) {
    return readDelimited(text, at, '~~', 'del', doc);
  }
  if (ch === '*' || (ch === '_' && (at === 0 || text[at - 1] === ' '))) {
    return readDelimited(text, at, ch, 'em', doc);
  }
  if (ch === '!' && text[at + 1] === '[') {
    return readLink(text, at + 1, true, doc);
  }
  return ch === '[' ? readLink(text, at, false, doc) : null;
}

function readDelimited(text, at, mark, tag, doc) {
  const from = at + mark.length;
  const close = text.indexOf(mark, from);
  if (close <= from || text[from] === ' ') {
    return null;
  }
  const inner = renderInline(text.slice(from, close), doc);
  return { html: '<' + tag + '>' + inner + '</' + tag + '>', end: close + mark.length };
}

function readLink(text, at, image, doc) {
  const middle = text.indexOf(']', at);
  if (middle < 0 || text[middle + 1] !== '(') {
    return null;
  }
  const close = text.indexOf(')', middle);
  if (close < 0) {
    return null;
  }
  const label = text.slice(at + 1, middle);
  const url = escapeHtml(resolveUrl(text.slice(middle + 2, close).trim(), doc.baseUrl));
  if (image) {
    return { html: '<img src="' + url + '" alt="' + escapeHtml(label) + '">', end: close + 1 };
  }
  return { html: '<a href="' + url + '">' + renderInline(label, doc) + '</a>', end: close + 1 };
}

function resolveUrl(url, base) {
  if (base === '' || url.includes('://') || url.startsWith('#')) {
    return url;
  }
  const root = base.endsWith('/') ? base.slice(0, -1) : base;
  return url.startsWith('/') ? root + url : root + '/' + url;
}

function escapeHtml(text) {
  let escaped = text.replaceAll('&', '&amp;');
  escaped = escaped.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return escaped.replaceAll('"', '&quot;');
}

function tableOfContents(headings) {
  let html = '<nav>';
  for (const heading of headings) {
    if (heading.level <= 3) {
      html += '<a class="level-' + heading.level + '" href="#' + heading.id + '">' + escapeHtml(heading.title) + '</a>';
    }
  }
  return html + '</nav>';
}
