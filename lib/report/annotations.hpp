// What the formats of a ranking have in common.
#pragma once

#include "mbfl/report.hpp"

namespace mbfl {

/// A line worth pointing out in the code, and its place in its ranking, from 1.
struct Annotation {
  const Suspect* suspect;
  std::size_t place;
  std::string message;

  /// `lowest` is the format's word for a mere remark.
  [[nodiscard]] std::string_view severity(std::string_view lowest) const {
    return place > 1 ? lowest : suspect->fix ? "error" : "warning";
  }
};

/// The top of each group's ranking, or else of the result's, as far as failing tests reach. No line comes twice.
std::vector<Annotation> annotations_of(const Result& result, std::size_t top);
/// For example "a partial repair".
std::string_view confidence_text(Confidence confidence, const Result& result);
/// For example "commit 1a2b3c4, Speed up parsing".
std::string origin_of(const GuiltyChange& change);
/// What a reader must know before the answer: code that is not ranked.
std::vector<std::string> warnings_on(const Result& result);
/// What a reader should know besides the ranking: a cut search, flaky tests, notes.
std::vector<std::string> remarks_on(const Result& result);

}  // namespace mbfl
