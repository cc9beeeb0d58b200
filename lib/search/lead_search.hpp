// The search for one cause, from the failing test that leads it.
#pragma once

#include "testbench/monitor.hpp"
#include "testbench/test_bench.hpp"

namespace mbfl {

/// Which edits a search may make.
struct EditScope {
  Tier widest = Tier::remote;
  const SourceFile* file = nullptr;  ///< Null for any.
};

/// Screens mutants best first, and validates those that fix the lead.
void search_from_lead(const Cause& cause, const EditScope& scope, TestBench& bench, Monitor& monitor);

}  // namespace mbfl
