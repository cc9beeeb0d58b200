// The selected line: why it ranks where it does, which tests reach it, and what each of its mutants did.

/** @type {[Outcome, string, string][]} Each with a sign and a verb. */
const EFFECTS = [
  ['fixed', '✓', 'fixes'],
  ['closer', '↗', 'improves'],
  ['broken', '✕', 'breaks'],
  ['changed', '~', 'changes'],
];

/**
 * @param {Model} model
 * @param {number[]} tests
 */
function testList(model, tests) {
  return pagedList('tests', tests, 5, (test) => shortened(model.tests[test].name, 300));
}

/**
 * @param {Model} model
 * @param {Place} place
 */
function coverageView(model, place) {
  const { reachedBy } = model.evidenceAt(place);
  return [true, false].map((failing) => {
    const total = failing ? model.failing : model.passing;
    const tests = [...model.tests.keys()].filter((i) => model.tests[i].fails === failing && reachedBy[i] === '1');
    const kind = failing ? 'failing' : 'passing';
    const text = el('span', '', el('b', '', numeral(tests.length)), ` of ${counted(total, `${kind} test`)}`);
    const summary = el('div', 'coverage', text, bar(tests.length / total, kind));
    const content = () => [tests.length > 0 ? testList(model, tests) : el('p', 'quiet', 'None reaches this line.')];
    return total > 0 && disclosure([summary], content);
  });
}

/**
 * @param {Model} model
 * @param {ReturnType<typeof judgedMutants>[number]} judged
 */
function mutantView(model, { mutant, tests }) {
  const effects = EFFECTS.filter(([outcome]) => tests[outcome].length > 0);
  const tally = el(
    'p',
    'tally',
    effects.map(([outcome, sign, verb]) =>
      el('span', outcome, ornament(el('span', '', `${sign} `)), `${verb} ${numeral(tests[outcome].length)} `),
    ),
    effects.length === 0 && tests.same.length > 0 && el('span', '', `no change on ${numeral(tests.same.length)} `),
    tests.unknown.length > 0 && el('span', '', `not run on ${numeral(tests.unknown.length)}`),
  );
  const content = () => [
    editView(mutant),
    ...effects.flatMap(([outcome, , verb]) => [el('h5', 'label', `It ${verb}`), testList(model, tests[outcome])]),
    el('p', 'identity quiet', `${mutant.operator} · ${mutant.id}`),
  ];
  return disclosure([el('p', '', prose(mutant.description)), tally], content);
}

/**
 * @param {Model} model
 * @param {Place} place
 */
function mutantsView(model, place) {
  const mutants = judgedMutants(model, place);
  if (mutants.length === 0) return [el('h4', 'label', 'Mutants'), el('p', 'quiet', 'None was tried on this line.')];
  return [
    el('h4', 'label', counted(mutants.length, 'mutant')),
    pagedList('mutants', mutants, 20, (judged) => mutantView(model, judged)),
  ];
}

/** @param {State} state */
function lineView({ model, place, selected, ranking }) {
  const standing = selected && `rank ${numeral(selected.rank)} of ${numeral(ranking.lines.length)}`;
  const head = el('div', 'pane-head', el('h3', '', shortPlaceText(place)), el('span', 'quiet', standing));
  if (!selected) return [head, el('p', 'empty', 'Only lines on which a statement starts are ranked.')];
  const { suspect } = selected;
  const body = el(
    'div',
    'pane-body',
    el('p', '', sentence(suspect.reason)),
    fixView(suspect, 'h4'),
    el('h4', 'label', 'Reached by'),
    coverageView(model, suspect),
    mutantsView(model, suspect),
  );
  return [head, body];
}

/** @param {State} state */
function showLine(state) {
  const pane = byId('line');
  state.watch('place', () => {
    const hadFocus = pane.contains(document.activeElement);
    fill(pane, lineView(state));
    pane.scrollTop = 0;
    if (hadFocus) pane.focus();
  });
}
