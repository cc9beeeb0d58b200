#include <fmt/format.h>

#include "mbfl/report.hpp"
#include "oracle/authority.hpp"
#include "syntax/literal.hpp"
#include "syntax/resolver.hpp"

namespace mbfl {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view commonjs_head = R"('use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const test = require('node:test');
const url = require('node:url');
const util = require('node:util');
const vm = require('node:vm');

const here = __dirname;
)";

constexpr std::string_view module_head = R"(import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import url from 'node:url';
import util from 'node:util';
import vm from 'node:vm';

const here = path.dirname(url.fileURLToPath(import.meta.url));
)";

constexpr std::string_view helpers = R"(
/** A function of a file that exports nothing. */
function declaredIn(file, name) {
  const source = fs.readFileSync(path.join(here, file), 'utf8').replace(/^\uFEFF?(#!.*)?/, '');
  return vm.compileFunction(`'use strict';${source}\nreturn ${name};`, [], { filename: file })();
}

/** The first of `names` that is an exported function, or else the only one. */
async function exportedBy(file, ...names) {
  const loaded = await import(url.pathToFileURL(path.join(here, file)));
  const { default: main, ...named } = loaded;
  const functions = Object.entries({ ...main, ...named }).filter(([, value]) => typeof value === 'function');
  for (const keys of [...names, functions.length === 1 ? functions[0][0] : ''].map((name) => name.split('.'))) {
    const last = keys.pop();
    const owners = [loaded, main, main?.default].map((root) => keys.reduce((value, key) => value?.[key], root));
    const owner = owners.find((value) => typeof value?.[last] === 'function');
    if (owner) return owner[last].bind(owner);
  }
  throw new Error(`${file} must export ${names.at(-1)}`);
}

async function outcomeOf(entry, input) {
  const call = () => entry(...JSON.parse(input));
  try {
    const value = await vm.runInNewContext('call()', { call }, { timeout: 5000 });
    if (!util.types.isGeneratorObject(value)) return { threw: false, value };
    const items = [];
    for await (const item of value) items.push(item);
    return { threw: false, value: items };
  } catch (error) {
    assert.notStrictEqual(error?.code, 'ERR_SCRIPT_EXECUTION_TIMEOUT', 'it does not finish');
    return { threw: true, value: error };
  }
}

function textOf({ threw, value }) {
  if (threw && value instanceof Error) return `throw: ${value.name}: ${value.message}`;
  const text = util.inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity });
  return threw ? `throw: ${text}` : text;
}
)";

constexpr std::string_view as_json = R"(  const sorted = (key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  const numeric = (key, value) => (typeof value === 'bigint' ? Number(value) : value);
  if (!outcome.threw) outcome.value = JSON.parse(JSON.stringify(outcome.value, numeric) ?? 'null', sorted);
)";

std::string entry_of(const Codebase& code, const fs::path& folder) {
  const std::string file = string_literal(code.modules().front().path.lexically_relative(folder).native());
  if (code.is_script()) return fmt::format("declaredIn({}, {})", file, string_literal(code.declared_entry()));
  const std::string names =
      code.entry().empty() ? "'default', " + string_literal(code.declared_entry()) : string_literal(code.entry());
  return fmt::format("await exportedBy({}, {})", file, names);
}

/// "throw: TypeError:" for an error of a kind that engines raise, each in its own words.
std::string engine_error_in(const std::string& output) {
  constexpr std::string_view thrown = "throw: ";
  const auto colon = output.find(':', thrown.size());
  const bool is_one = output.starts_with(thrown) && colon != std::string::npos &&
                      is_engine_error(output.substr(thrown.size(), colon - thrown.size()));
  return is_one ? output.substr(0, colon + 1) : "";
}

std::string assertion_for(const Authority& oracle, const Comparison& failing, const fs::path& folder) {
  const std::string crash = engine_error_in(failing.program);
  if (oracle.standard() == Standard::no_crash) {
    return fmt::format("  assert.ok(!textOf(outcome).startsWith({}), textOf(outcome));\n",
                       string_literal(crash.empty() ? "throw: RangeError:" : crash));
  }
  if (!oracle.contracts().empty())
    throw Error(oracle.name(), "a specification gives no right answer to write a test with");
  if (oracle.standard() == Standard::passes_check) {
    return fmt::format(
        "  const check = {};\n  const verdict = await check(JSON.parse(input), outcome.value, outcome.threw);\n"
        "  assert.ok(verdict === true || verdict === 'passing', `the check rejects ${{textOf(outcome)}}`);\n",
        entry_of(*oracle.check(), folder));
  }
  if (const std::string wanted = engine_error_in(failing.oracle); !wanted.empty() && wanted != crash)
    return fmt::format("  assert.ok(textOf(outcome).startsWith({}), textOf(outcome));\n", string_literal(wanted));
  return fmt::format("{}  assert.strictEqual(textOf(outcome), {});\n", oracle.speaks_json() ? as_json : "",
                     string_literal(failing.oracle));
}

}  // namespace

std::string regression_test(const Program& program, const Oracle& oracle, const Comparison& failing,
                            const fs::path& destination) {
  const Codebase& code = codebase_of(program);
  std::error_code ignored;
  const fs::path path = fs::weakly_canonical(fs::absolute(destination, ignored), ignored);
  const std::string title =
      fmt::format("{} is right on {:.60}", code.modules().front().path.filename().native(), failing.input.json());
  return fmt::format(
      "// Written by mbfl. Run it with `node --test`.\n{}\ntest({}, async () => {{\n  const input = {};\n"
      "  const outcome = await outcomeOf({}, input);\n{}}});\n{}",
      would_be_module(path) ? module_head : commonjs_head, string_literal(title), string_literal(failing.input.json()),
      entry_of(code, path.parent_path()), assertion_for(authority_of(oracle), failing, path.parent_path()), helpers);
}

}  // namespace mbfl
