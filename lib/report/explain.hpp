#pragma once

#include "mbfl/result.hpp"
#include "rank/ranking.hpp"
#include "syntax/codebase.hpp"

namespace mbfl {

/// Fills in the ranking of `result`, each line with its reason and any repair, and its confidence.
void explain(const Codebase& code, const Evidence& evidence, const std::vector<Ranked>& ranking, Result& result);

/// 1840 as "1,840".
std::string with_separators(std::int64_t number);

}  // namespace mbfl
