#pragma once

#include "mbfl/result.hpp"
#include "rank/ranking.hpp"
#include "syntax/codebase.hpp"

namespace mbfl {

/// Each line of the ranking, with its reason and any repair.
std::vector<Suspect> explain(const Evidence& evidence, const std::vector<Ranked>& ranking, const Technique& technique);

/// The repair that `explain` shows for the first line, if that has one.
std::optional<Mutant> leading_repair(const Evidence& evidence, const std::vector<Ranked>& ranking);

Confidence confidence_in(const Evidence& evidence, const std::vector<Ranked>& ranking);

}  // namespace mbfl
