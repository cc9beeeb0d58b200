// What each weight is taken to be before any case is seen, and how far cases may move it. Any other starts at 0.
// A prior matters most for a feature that few cases have.
'use strict';

/** @type {Record<'given' | 'generated', {deviation: number, means: Record<string, number>}>} */
const PRIORS = {
  given: {
    deviation: 0.5,
    means: {
      'spectrum/ochiai': 1.5,
      'repair/any': 0.5,
      'repair/natural': 1.5,
      'repair/common-slip': 1.5,
      'repair/workaround': -1,
      'repair/workaround-beside-slip': -2,
      'edits/merit': 1,
      'stack/thrown': 0.5,
      'values/kept-promise': 3,
    },
  },
  // An oracle refutes most wrong edits, so a repair says far more than anything else. Few cases have a
  // miss to learn from, and a wider deviation ranks the others worse.
  generated: {
    deviation: 0.1,
    means: {
      'spectrum/ochiai': 3,
      'repair/any': 3.2,
      'repair/natural': 10,
      'repair/ochiai': -2.2,
      'repair/workaround': -3,
      'edits/merit': 4,
      'edits/fixable': 1,
      'edits/streak': 1,
      'edits/metallaxis': 0.5,
      'edits/muse': 0.5,
      'edits/progress': 0.4,
      'edits/share-closer': 0.5,
      'forcing/flip': 0.5,
      'neighbours/declares': 2.5,
      'neighbours/supplies': 2,
      'neighbours/calls': 1.3,
      'neighbours/precedes': 1.3,
      'neighbours/follows': 1,
      'neighbours/is-guarded': 1,
      'stack/thrown': 0.5,
    },
  },
};

module.exports = { PRIORS };
