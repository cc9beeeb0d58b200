#pragma once

#include "mbfl/result.hpp"
#include "rank/ranking.hpp"
#include "syntax/codebase.hpp"

namespace mbfl {

/// Each line of the ranking, with its reason and any repair. Reasons call the tests `noun`.
std::vector<Suspect> explain(const Codebase& code, const Evidence& evidence, const std::vector<Ranked>& ranking,
                             std::string_view noun);

Confidence confidence_in(const Evidence& evidence, const std::vector<Ranked>& ranking);

/// 1840 as "1,840".
std::string with_separators(std::int64_t number);

}  // namespace mbfl
