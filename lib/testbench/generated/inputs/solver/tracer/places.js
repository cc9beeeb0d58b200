// The variables that stand for the input.
//
// A solver is slow on strings, so a string is also seen through views that need few or none: its characters, its
// fields, or the number that it spells. Only where a run uses several views of one string does a link tie them to it.

/** @typedef {string | number | {separator: string, index: number}} Step a key, an index or a field */
/** @typedef {'value' | 'length' | 'fields' | 'code' | 'number' | 'numeric' | 'integral'} Aspect */
/**
 * @typedef {object} Variable
 * @property {string} name
 * @property {Sort} sort
 * @property {any} value in this run
 * @property {string} domain what must hold of it, as a term
 * @property {Step[] | null} path where it is in the input; null for a part of a computed string
 * @property {Aspect} aspect what it says of the value there
 * @property {string} [separator] of the fields that it counts
 */
/** @typedef {{variables: Sym[], link: () => string, linked?: boolean}} View */
/** @typedef {{path: Step[] | null, whole: Sym, views: Record<string, View>, integral?: Sym}} Place */

var MAX_INPUT_VALUES = 2000;

/**
 * @param {Step[] | null} path
 * @param {Aspect} aspect
 * @param {any} value one that has a sort
 * @param {string} text
 * @param {string} [domain] with `$` for the variable. Given an upper bound, Z3 tends to choose a value near it.
 * @param {string} [separator]
 */
function declare(path, aspect, value, text, domain, separator) {
  var name = '$' + run.variables.length;
  var sort = /** @type {Sort} */ (sortOf(value));
  domain = (domain || 'true').split('$').join(name);
  var variable = { name: name, sort: sort, value: value, domain: domain, path: path, aspect: aspect };
  run.variables.push(separator ? Object.assign(variable, { separator: separator }) : variable);
  return new Sym(value, sort, name, text);
}

/** @param {Step[] | null} path @param {Step} step */
function extend(path, step) {
  return path && path.concat([step]);
}

/** @param {Sym} whole @param {Step[] | null} path */
function locate(whole, path) {
  whole.place = { path: path, whole: whole, views: Object.create(null) };
  run.places.push(whole.place);
  return whole;
}

/** @param {Step[] | null} path @param {number} length @param {string} text */
function declareLength(path, length, text) {
  return declare(path, 'length', length, text + '.length', '(>= $ 0)');
}

/**
 * Gives a part of the input its variables.
 * @param {any} value
 * @param {Step[]} path
 * @param {string} text
 */
function symbolize(value, path, text) {
  if (run.variables.length >= MAX_INPUT_VALUES) return value;
  if (sortOf(value)) return locate(declare(path, 'value', value, text), path);
  if (typeof value !== 'object' || value === null) return value;
  var isArray = Array.isArray(value);
  if (isArray && path.length > 0) shadowOf(value).length = declareLength(path, value.length, text);
  Object.keys(value).forEach(function (key) {
    var step = isArray ? Number(key) : key;
    var access = /^[a-z_]\w*$/i.test(key) ? '.' + key : '[' + quote(step) + ']';
    store(value, step, symbolize(value[key], path.concat([step]), text + access));
  });
  return value;
}

/**
 * A view of a string, made on first use.
 * @param {Sym} string
 * @param {string} name
 * @param {(path: Step[] | null) => View} make
 */
function viewOf(string, name, make) {
  var place = /** @type {Place} */ (string.place || locate(string, null).place);
  return place.views[name] || (place.views[name] = make(place.path));
}

/**
 * The length of a string of the input, then the codes of those characters that have been read, each at its index + 1.
 * @param {Sym} string
 */
function characterView(string) {
  return viewOf(string, 'characters', function (path) {
    var variables = [declareLength(path, string.value.length, string.text)];
    function link() {
      var facts = [form('=', variables[0].term, form('str.len', string.term))];
      variables.slice(1).forEach(function (code, index) {
        var spelled = form('=', form('str.at', string.term, index), form('str.from_code', code.term));
        facts.push(form('=>', form('<', index, variables[0].term), spelled));
      });
      return form('and true', facts.join(' '));
    }
    return { variables: variables, link: link };
  }).variables;
}

/** @param {Sym} string one of the input @param {number} index */
function codeVariable(string, index) {
  var variables = characterView(string);
  if (!variables[index + 1]) {
    var code = string.value.charCodeAt(index);
    var path = extend(/** @type {Place} */ (string.place).path, index);
    var domain = form('or (<= 32 $ 126) (= $ 10)', code < 32 || code > 126 ? form('= $', code) : 'false');
    variables[index + 1] = declare(path, 'code', code, callText(string.text + '.charCodeAt', [index]), domain);
  }
  return variables[index + 1];
}

/**
 * The number of a string's fields, then the fields.
 * @param {Sym} string
 * @param {string} separator
 */
function fieldView(string, separator) {
  return viewOf(string, 'split' + separator, function (path) {
    var text = callText(operandText(string) + '.split', [separator]);
    /** @type {string[]} */
    var values = string.value.split(separator);
    var count = declare(path, 'fields', values.length, text + '.length', '(>= $ 1)', separator);
    rangeOf(count.term).low = 1;
    var domain = separatorsAround((path || []).concat([{ separator: separator, index: 0 }]));
    var fields = values.map(function (value, index) {
      var at = extend(path, { separator: separator, index: index });
      return locate(declare(at, 'value', value, text + '[' + index + ']', domain), at);
    });
    function link() {
      var all = fields.concat([declare(null, 'value', '', 'one more field', domain)]);
      var pieces = all.map(function (field, index) {
        var piece = index === 0 ? field.term : form('str.++', literal(separator), field.term);
        return form('ite', form('<', index, count.term), piece, '""');
      });
      return form('and', form('<=', count.term, all.length), form('=', string.term, form('str.++', pieces.join(' '))));
    }
    return { variables: [count].concat(fields), link: link };
  }).variables;
}

/**
 * The domain of a field: it holds none of the separators that led to it.
 * @param {Step[]} path
 */
function separatorsAround(path) {
  var found = path.map(function (step) {
    return typeof step === 'object' ? ' ' + form('str.contains $', literal(step.separator)) : '';
  });
  return negation('(or false' + found.join('') + ')');
}

/**
 * Whether a string spells a number, then the number if it does.
 * @param {Sym} string
 * @param {string} converter such as `Number` or `parseInt`
 * @param {number} value what that gave: NaN, or a number that has a sort
 */
function numberView(string, converter, value) {
  return viewOf(string, converter, function (path) {
    var text = callText(converter, [string]);
    var numeric = declare(path, 'numeric', !isNaN(value), '!isNaN(' + text + ')');
    numeric.denial = 'isNaN(' + text + ')';
    var number = isNaN(value) ? undefined : locate(declare(path, 'number', value, text), path);
    function link() {
      var digits = form('>=', form('str.to_int', string.term), 0);
      var spelled = number && number.sort === 'Int' ? form('=', string.term, form('js.text', number.term)) : digits;
      return form('ite', numeric.term, spelled, negation(form('or', digits, form('=', string.term, '""'))));
    }
    return { variables: number ? [numeric, number] : [numeric], link: link };
  }).variables;
}
