#pragma once

#include "mbfl/result.hpp"
#include "rank/ranking.hpp"
#include "syntax/codebase.hpp"

namespace mbfl {

/// Each line of the ranking, with its reason and any repair. Reasons call the tests `noun`.
std::vector<Suspect> explain(const Codebase& code, const Evidence& evidence, const std::vector<Ranked>& ranking,
                             std::string_view noun);

/// The repair that `explain` shows for the first line, if that has one.
std::optional<Mutant> leading_repair(const Evidence& evidence, const std::vector<Ranked>& ranking);

Confidence confidence_in(const Evidence& evidence, const std::vector<Ranked>& ranking);

}  // namespace mbfl
