// Light and dark. The page follows the system until the reader chooses.

const SYSTEM_DARK = matchMedia('(prefers-color-scheme: dark)');

/** @typedef {Record<string, string>} Palette The style sheet's colours by name, and its `font` for code. */

function isDark() {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === 'dark' : SYSTEM_DARK.matches;
}

function toggleTheme() {
  document.documentElement.dataset.theme = isDark() ? 'light' : 'dark';
}

/**
 * Calls `watcher` now, and after each change.
 * @param {() => void} watcher
 */
function watchTheme(watcher) {
  SYSTEM_DARK.addEventListener('change', watcher);
  new MutationObserver(watcher).observe(document.documentElement, { attributeFilter: ['data-theme'] });
  watcher();
}

/**
 * A canvas cannot read variables, so an element resolves them for it.
 * @returns {Palette}
 */
function currentPalette() {
  const probe = document.body.appendChild(el('span', 'code probe'));
  /** @type {Palette} */
  const palette = { font: getComputedStyle(probe).fontFamily };
  for (const name of ['surface', 'ink', 'quiet', 'rule', 'accent', 'selection', ...OUTCOME_NAMES]) {
    probe.style.color = `var(--${name})`;
    palette[name] = getComputedStyle(probe).color;
  }
  probe.remove();
  return palette;
}

function showThemeToggle() {
  byId('theme').addEventListener('click', toggleTheme);
  watchTheme(() => byId('theme').setAttribute('aria-pressed', String(isDark())));
}
