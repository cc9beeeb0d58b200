// Which variables a run has used, and the links that they need.

/**
 * @param {string} term
 * @returns {string[]} with repeats
 */
function variablesIn(term) {
  return term.match(/\$\d+/g) || [];
}

/** @param {Record<string, boolean>} set @param {string} term */
function addVariables(set, term) {
  variablesIn(term).forEach(function (name) {
    set[name] = true;
  });
}

/**
 * @param {View} view
 * @param {Record<string, boolean>} used
 * @returns {boolean}
 */
function isViewUsed(view, used) {
  return view.variables.some(function (variable) {
    return used[variable.term] || (variable.place !== undefined && usedViews(variable.place, used).length > 0);
  });
}

/** @param {Place} place @param {Record<string, boolean>} used */
function usedViews(place, used) {
  return Object.values(place.views).filter(function (view) {
    return isViewUsed(view, used);
  });
}

/**
 * Ties each view in use to its string, unless that view is all that the run saw of a string of the input.
 * @param {Record<string, boolean>} used gains the links' variables, which may call for further links
 */
function linkViews(used) {
  /** @type {string[]} */
  var links = [];
  /** @param {Place} place */
  function linkPlace(place) {
    var views = usedViews(place, used);
    if (place.path && !used[place.whole.term] && views.length < 2) return;
    views.forEach(function (view) {
      if (view.linked) return;
      view.linked = true;
      links.push(view.link());
      addVariables(used, links[links.length - 1]);
    });
  }
  do {
    var before = links.length;
    run.places.forEach(linkPlace);
  } while (links.length > before);
  return links;
}
