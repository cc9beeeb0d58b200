// Follows Jasmine as it loads the project's files. Every spec file is loaded, wanted or not: any of them may hold top-level hooks.
'use strict';
const { existsSync } = require('node:fs');
const { noteBroken, noteFile } = require('../../recorder.js');

/** Each of the runner's methods that loads files, and the list that it reads. */
const LOADERS = { loadRequires: 'requires', loadHelpers: 'helperFiles', loadSpecs: 'specFiles' };

let loading = '';

/** The file that is being loaded, or an empty string. */
const loadingFile = () => loading;

/** @param {string} name a path, or a module's name */
const noteIfFile = (name) => [name, `${name}.js`].filter(existsSync).forEach(noteFile);

/** @param {unknown} error @returns {never} */
function failLoading(error) {
  noteBroken(loading, error);
  throw error;
}

/** Early versions load at once, and do not wait for a promise. @param {string[]} files @param {(file: string) => Promise<void> | undefined} load @returns {Promise<void> | undefined} */
function loadInTurn(files, load) {
  for (const [index, file] of files.entries()) {
    loading = file;
    try {
      const loaded = load(file);
      if (loaded) return loaded.then(() => loadInTurn(files.slice(index + 1), load), failLoading);
    } catch (error) {
      failLoading(error);
    }
  }
  loading = '';
}

/** @param {any} runner @param {string} [configFile] */
function watchFiles(runner, configFile) {
  if (configFile) noteIfFile(configFile);
  for (const [method, list] of Object.entries(LOADERS)) {
    const loadList = runner[method];
    runner[method] = () => {
      runner[list].forEach(noteIfFile);
      return loadInTurn(runner[list], (file) => loadList.call({ __proto__: runner, [list]: [file] }));
    };
  }
}

module.exports = { loadingFile, watchFiles };
