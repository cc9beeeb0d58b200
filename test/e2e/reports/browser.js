// Writes reports with the command line, and opens them in headless Chromium.
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');

function findChromium() {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const found = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
  if (!found) throw new Error('chromium is not on PATH');
  return found;
}

class Harness {
  constructor(browser, { cli, folder, tally }) {
    Object.assign(this, { browser, cli, folder, tally });
  }

  /** Runs the command line in `cwd`, and returns the address of its report. */
  report(cwd, command, args) {
    const file = path.join(fs.mkdtempSync(path.join(this.folder, 'report-')), 'report.html');
    execFileSync(this.cli, [command, '--format', 'html', '--output', file, ...args], { cwd, stdio: 'pipe' });
    return pathToFileURL(file).href;
  }

  /**
   * Opens the report that `write` makes, and runs each of `checks` in turn on the one page.
   * A request or a complaint on the console fails the check that caused it.
   */
  async check(title, write, checks) {
    const page = await this.browser.newPage({ viewport: { width: 1400, height: 900 }, colorScheme: 'light' });
    const problems = [];
    page.setDefaultTimeout(10_000);
    page.on('pageerror', (error) => problems.push(error.stack));
    page.on('console', (message) => problems.push(`console: ${message.text()}`));
    const attempt = (name, action) =>
      this.tally.attempt(`${title}: ${name}`, async () => {
        await action(page).catch((error) => problems.unshift(error.stack));
        assert.ok(problems.length === 0, problems.splice(0).join('\n'));
      });
    const opened = await attempt('opens with no request and no error', async () => {
      const address = write();
      await page.route('**', (route) => {
        if (route.request().url() === address) return route.continue();
        problems.push(`request: ${route.request().url()}`);
        return route.abort();
      });
      await page.goto(address);
    });
    if (opened) for (const [name, action] of Object.entries(checks)) await attempt(name, action);
    await page.close();
  }
}

/** Calls `body` with a harness. `context` is what `runChecks` gives. */
async function withHarness(context, body) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  try {
    await body(new Harness(browser, context));
  } finally {
    await browser.close();
  }
}

module.exports = { withHarness };
