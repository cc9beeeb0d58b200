// The page's scripts share one scope, and do nothing until `main` is called.

function main() {
  /** @type {Result} */
  const result = JSON.parse(byId('data').textContent);
  const state = new State(new Model(result));
  showThemeToggle();
  showGroups(state);
  showAnswer(state);
  showNotices(result);
  showTechniques(state);
  const stepRanking = showRanking(state);
  showFilePicker(state);
  showSource(state);
  showLine(state);
  showOutputs(state);
  showMatrix(state);
  showFacts(result);
  listenToKeys(state, stepRanking);
}
