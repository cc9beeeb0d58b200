// Lines of JSON from the host on descriptor 3, and to it on descriptor 4.
'use strict';
const { readSync, writeSync } = require('node:fs');

const { parse, stringify } = JSON;
const chunk = Buffer.alloc(1 << 16);

/** The host sends nothing more until it has its reply. @returns {any} undefined once the host is gone */
function receive() {
  /** @type {Buffer[]} */
  const parts = [];
  for (;;) {
    const size = readSync(3, chunk, 0, chunk.length, null);
    if (size === 0) return undefined;
    const part = chunk.subarray(0, size);
    if (part[size - 1] === 0x0a) return parse((parts.length > 0 ? Buffer.concat([...parts, part]) : part).toString());
    parts.push(Buffer.from(part));
  }
}

/** @param {unknown} message */
function send(message) {
  const bytes = Buffer.from(`${stringify(message)}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(4, bytes, sent);
}

module.exports = { receive, send };
