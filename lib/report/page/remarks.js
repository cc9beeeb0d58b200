// What is said of the run as a whole: warnings and notes around the answer, and figures at the foot.

const UNFINISHED = {
  complete: '',
  'time-limit': 'The time limit cut the search short.',
  cancelled: 'The search was interrupted.',
};

/** @param {Result} result */
function showNotices({ completion, notes, unranked, flakyTests = [] }) {
  const unfinished = UNFINISHED[completion];
  const flaky = disclosure([el('b', '', counted(flakyTests.length, 'flaky test')), ', left out'], () => [
    pagedList('tests', flakyTests, 10, (name) => name),
  ]);
  const files = pagedList('tests', unranked, 10, ({ file, reason }) => `${file} (${reason})`);
  fill(byId('unranked'), [
    unranked.length > 0 && el('div', 'notice warning', el('b', '', 'A failing test ran code that is not ranked.'), ' The fault may be there.', files),
  ]);
  fill(byId('notices'), [
    unfinished !== '' && el('p', 'notice warning', el('b', '', unfinished), ' This is the ranking so far.'),
    ...notes.map((note) => el('p', 'notice', el('b', '', 'Note: '), prose(note))),
    flakyTests.length > 0 && el('div', 'notice', flaky),
  ]);
}

/** @param {Result} result */
function showFacts({ stats, engine, runner, fault }) {
  const facts = [
    counted(stats.mutants, 'mutant'),
    `${counted(stats.tests, 'test')}, ${numeral(stats.failingTests)} failing`,
    `${counted(stats.runs, 'run')} in ${stats.seconds.toFixed(2)} s`,
    engine && `engine: ${engine}`,
    runner && `runner: ${runner}`,
    fault && `rank of the known fault: ${fault.rank ?? 'none'}`,
  ];
  fill(byId('facts'), [facts.filter(Boolean).join(' · ')]);
}
