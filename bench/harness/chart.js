// Draws accuracy and time as SVG: a row for each set, technique or tool, with bars for the ranks and a dot for the time.
'use strict';
const { show } = require('./markdown');

/**
 * @typedef {object} Entry
 * @property {string} label
 * @property {number} first the share of cases whose fault is ranked first
 * @property {number} top5 the share whose fault is in the top five
 * @property {number} seconds a geometric mean; not finite if a run has no time
 */

/** @typedef {{title: string, entries: Entry[]}} Panel */

const WIDTH = 900;
const MARGIN = 24;
const HEADER = 70;
const ROW = 22;
const BAR = 14;
const SHARES = { left: 230, width: 240 };
const FIGURES = { first: 534, top5: 592 };
const TIMES = { left: 644, width: 170 };

// The chart paints its own background, so it reads on any page. The two bars differ in lightness, not in hue.
const STYLE = `
text { font: 12px system-ui, sans-serif; fill: #1f2328 }
.title { font-size: 17px } .title, .heading { font-weight: 600 } .faint { fill: #59636e }
.paper { fill: #fff } .grid { stroke: #d8dee4 } .first { fill: #005a9c } .top5 { fill: #7fbde6 } .time { fill: #c25400 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .faint { fill: #9ea7b3 }
  .paper { fill: #0d1117 } .grid { stroke: #30363d } .first { fill: #8ccbf5 } .top5 { fill: #2a6a99 } .time { fill: #f0a030 }
}
`;

/** @param {string} label @param {{cases: number, top1: number, top5: number, times: {mean: number}}} summary @returns {Entry} */
const entryOf = (label, { cases, top1, top5, times }) => ({ label, first: top1 / cases, top5: top5 / cases, seconds: times.mean });

/** @param {string} content */
const escaped = (content) => content.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** @param {string} name @param {Record<string, string | number>} attributes @param {string} [content] */
function element(name, attributes, content = '') {
  const written = (value) => (typeof value === 'number' ? Number(value.toFixed(1)) : value);
  const list = Object.entries(attributes).map(([key, value]) => ` ${key}="${written(value)}"`);
  return `<${name}${list.join('')}>${content}</${name}>`;
}

// In these, `y` is the middle of a row.
const text = (x, y, content, attributes) => element('text', { x, y: y + 4, ...attributes }, escaped(content));
const figure = (x, y, content, attributes) => text(x, y, content, { 'text-anchor': 'end', ...attributes });
const bar = (kind, x, y, width) => element('rect', { class: kind, x, y: y - BAR / 2, width, height: BAR });
const dot = (x, y) => element('circle', { class: 'time', cx: x, cy: y, r: 5 });

/** @param {Entry} entry */
const hasTime = ({ seconds }) => Number.isFinite(seconds) && seconds > 0;

/** One logarithmic axis for all panels, from one power of ten to another. @param {Panel[]} panels */
function timeAxis(panels) {
  const powers = panels.flatMap((panel) => panel.entries.filter(hasTime)).map((entry) => Math.log10(entry.seconds));
  const low = Math.floor(Math.min(-1, ...powers));
  const high = Math.ceil(Math.max(0, ...powers));
  const xOf = (seconds) => TIMES.left + (TIMES.width * (Math.log10(seconds) - low)) / (high - low);
  const ticks = Array.from({ length: high - low + 1 }, (_, step) => Number(`1e${low + step}`));
  return { xOf, ticks: ticks.map((seconds) => ({ x: xOf(seconds), label: `${seconds} s` })) };
}

/** @param {Entry} entry @param {number} y @param {ReturnType<typeof timeAxis>} axis */
const drawEntry = (entry, y, axis) => [
  text(MARGIN, y, entry.label),
  bar('top5', SHARES.left, y, SHARES.width * entry.top5),
  bar('first', SHARES.left, y, SHARES.width * entry.first),
  figure(FIGURES.first, y, show.percent(entry.first)),
  figure(FIGURES.top5, y, show.percent(entry.top5)),
  ...(hasTime(entry) ? [dot(axis.xOf(entry.seconds), y)] : []),
  figure(WIDTH - MARGIN, y, show.seconds(entry.seconds)),
];

/** A panel is a title, the axes' labels and its entries. @param {Panel} panel */
const heightOf = (panel) => (panel.entries.length + 2.5) * ROW;

/** @param {Panel} panel @param {number} top @param {ReturnType<typeof timeAxis>} axis */
function drawPanel({ title, entries }, top, axis) {
  const yOf = (row) => top + (row + 2.5) * ROW;
  const shareTicks = [0, 25, 50, 75, 100].map((percent) => ({ x: SHARES.left + (SHARES.width * percent) / 100, label: `${percent}%` }));
  const drawTick = ({ x, label }) => [
    text(x, yOf(-1), label, { class: 'faint', 'text-anchor': 'middle' }),
    element('line', { class: 'grid', x1: x, x2: x, y1: yOf(-0.5), y2: yOf(entries.length - 0.5) }),
  ];
  return [
    text(MARGIN, yOf(-1.8), title, { class: 'heading' }),
    figure(FIGURES.first, yOf(-1), 'first', { class: 'faint' }),
    figure(FIGURES.top5, yOf(-1), 'top 5', { class: 'faint' }),
    ...[...shareTicks, ...axis.ticks].flatMap(drawTick),
    ...entries.flatMap((entry, row) => drawEntry(entry, yOf(row), axis)),
  ];
}

/** @param {number} y */
const drawLegend = (y) => [
  bar('first', SHARES.left, y, BAR),
  text(SHARES.left + 20, y, 'fault ranked first'),
  bar('top5', SHARES.left + 145, y, BAR),
  text(SHARES.left + 165, y, 'in the top 5'),
  dot(TIMES.left, y),
  text(TIMES.left + 12, y, 'geometric mean time (log scale)'),
];

/** @param {{title: string, machine: string}} about @param {Panel[]} panels */
function renderChart({ title, machine }, panels) {
  const axis = timeAxis(panels);
  const marks = [text(MARGIN, 28, title, { class: 'title' }), text(MARGIN, 50, machine, { class: 'faint' }), ...drawLegend(HEADER + 10)];
  let height = HEADER + ROW;
  for (const panel of panels) {
    marks.push(...drawPanel(panel, height, axis));
    height += heightOf(panel);
  }
  const size = { width: WIDTH, height: height + MARGIN / 2 };
  const parts = [element('title', {}, escaped(title)), element('style', {}, STYLE), element('rect', { class: 'paper', ...size, rx: 8 }), ...marks];
  const root = { xmlns: 'http://www.w3.org/2000/svg', ...size, viewBox: `0 0 ${size.width} ${size.height}` };
  return `${element('svg', root, `\n${parts.join('\n')}\n`)}\n`;
}

module.exports = { entryOf, renderChart };
