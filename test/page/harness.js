// Writes reports with the command line, opens them in headless Chromium, and counts the checks that pass.
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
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
  passed = 0;
  failed = 0;

  constructor(cli, browser, folder) {
    Object.assign(this, { cli, browser, folder });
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
    const attempt = async (name, action) => {
      try {
        await action(page);
        assert.deepEqual(problems.splice(0), []);
        this.passed++;
        return true;
      } catch (error) {
        console.log(`FAILED ${title}: ${name}\n${[error.stack, ...problems.splice(0)].join('\n')}\n`);
        this.failed++;
        return false;
      }
    };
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

/** Calls `body` with a harness, then prints the count. Returns whether all passed. */
async function withHarness(cli, body) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  const harness = new Harness(cli, browser, fs.mkdtempSync(path.join(os.tmpdir(), 'mbfl-page-')));
  try {
    await body(harness);
  } finally {
    await browser.close();
    fs.rmSync(harness.folder, { recursive: true });
  }
  console.log(`${harness.passed} passed, ${harness.failed} failed`);
  return harness.failed === 0;
}

module.exports = { withHarness };
