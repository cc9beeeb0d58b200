// Notices tape, as a command or as a library. Either way, its tests run in this process.
'use strict';
const { announce, byScript, installationAt } = require('../../launch.js');
const { runsOwnScript, whenLoaded } = require('../../library.js');

const OLDEST = [4, 0];

/** @param {import('../../launch.js').Launch} launch */
function inject(launch) {
  announce(launch);
  require('./adapter.js').adapt(require(`${launch.folder}/lib/results.js`).prototype);
}

/** Loading tape does not make it the runner, but defining a test does. @param {(installation: import('../../launch.js').Installation) => void} take */
function watch(take) {
  if (!runsOwnScript()) return;
  whenLoaded(/^(.*\/tape)\/lib\/results\.js$/, ({ prototype }, folder) => {
    const { push } = prototype;
    prototype.push = function (/** @type {unknown} */ test) {
      prototype.push = push;
      const installation = installationAt(folder, OLDEST);
      if (installation) take(installation);
      prototype.push.call(this, test);
    };
  });
}

/** @type {import('../../launch.js').Runner} */
module.exports = { name: 'tape', recognise: byScript(/^(.*\/tape)\/bin\/tape$/, OLDEST), inject, watch };
