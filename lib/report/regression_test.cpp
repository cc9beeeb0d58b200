#include <fmt/format.h>

#include "base/embedded.hpp"
#include "mbfl/report.hpp"
#include "syntax/literal.hpp"
#include "syntax/resolver.hpp"
#include "testbench/generated/oracle/backend.hpp"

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

std::string entry_of(const Codebase& code, const fs::path& folder) {
  const std::string file = string_literal(code.modules().front().path.lexically_relative(folder).native());
  if (code.is_script()) return fmt::format("declaredIn({}, {})", file, string_literal(code.declared_entry()));
  const std::string names =
      code.entry().empty() ? "'default', " + string_literal(code.declared_entry()) : string_literal(code.entry());
  return fmt::format("await exportedBy({}, {})", file, names);
}

/// "throw: TypeError:" for an error of a kind that engines raise, each in its own words.
std::string engine_error_in(const std::string& output) {
  const std::string_view name = error_name_in(output);
  return is_engine_error(name) ? fmt::format("{}{}:", thrown_prefix, name) : "";
}

std::string assertion_for(const OracleBackend& oracle, const Comparison& failing, const fs::path& folder) {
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
  return fmt::format("{}  assert.strictEqual(textOf(outcome), {});\n",
                     oracle.speaks_json() ? "  if (!outcome.threw) outcome.value = throughJson(outcome.value);\n" : "",
                     string_literal(failing.oracle));
}

}  // namespace

std::string regression_test(const Program& program, const Oracle& oracle, const Comparison& failing,
                            const fs::path& destination) {
  const Codebase& code = codebase_of(program);
  const fs::path path = real_path(destination);
  if (code.is_script() && code.main_file().is_typescript())
    throw Error(code.main_file().name(), "a test can load TypeScript only as a module: export the function");
  const std::string title =
      fmt::format("{} is right on {:.60}", code.modules().front().path.filename().native(), failing.input.json());
  return fmt::format(
      "// Written by mbfl. Run it with `node --test`. Unlike mbfl, it does not fix the clock or "
      "Math.random.\n{}\ntest({}, async () => {{\n  const input = {};\n"
      "  const outcome = await outcomeOf({}, input);\n{}}});\n\n{}",
      would_be_module(path) ? module_head : commonjs_head, string_literal(title), string_literal(failing.input.json()),
      entry_of(code, path.parent_path()), assertion_for(backend_of(oracle), failing, path.parent_path()),
      copied_part(embedded_regression().front()));
}

}  // namespace mbfl
