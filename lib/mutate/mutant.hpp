#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "syntax/codebase.hpp"

namespace mbfl {

/// From the mistakes that people make most to those that they hardly do.
enum class Tier : std::uint8_t {
  classic,  ///< The operators of the literature. MUSE and Metallaxis use these alone.
  likely,
  wide,
  remote,
};

inline constexpr std::array all_tiers = {Tier::classic, Tier::likely, Tier::wide, Tier::remote};

/// The id of the operator that deletes a statement, which the search treats specially.
inline constexpr std::string_view deletion_id = "delete";
/// Stands for the operator of a mutant that undoes a recent change of one statement.
inline constexpr std::string_view undo_id = "undo";
/// The same for the whole of a guilty change, which has been run before the search.
inline constexpr std::string_view revert_id = "revert";
/// How the phrase of an insertion ends.
inline constexpr std::string_view own_statement = "this statement";

struct Mutant {
  const Node* statement = nullptr;  ///< The statement that it blames.
  std::string_view operator_id;
  /// How unlikely it is to undo a real mistake, roughly as the negative logarithm of a probability.
  double cost = 0;
  Edits edits;
  std::string phrase;         ///< What it does, if "changing this to that" would not say it well.
  bool breaks_types = false;  ///< The project's compiler was seen to reject it.

  /// Whether it only puts another statement before its own.
  [[nodiscard]] bool is_insertion() const {
    return edits.size() == 1 && edits.front().begin == statement->begin && edits.front().end == statement->begin;
  }
  /// Whether it only changes one piece of text to another.
  [[nodiscard]] bool is_replacement() const { return edits.size() == 1 && phrase.empty(); }
  /// If that repairs the program too, the other repairs of the statement only make it harmless.
  [[nodiscard]] bool is_deletion() const { return operator_id == deletion_id; }
  [[nodiscard]] const SourceFile& file() const { return *statement->file; }
  [[nodiscard]] bool has_edits_of(const Mutant& other) const {
    return &file() == &other.file() && edits == other.edits;
  }
  bool operator==(const Mutant&) const = default;
};

/// An id depends on the mutant's file, function, statement and edits, so it outlasts changes elsewhere in the file.
/// Statements that are alike in all that, and in the name of their file, are told apart by their order.
class MutantIds {
 public:
  explicit MutantIds(const Codebase& code);
  [[nodiscard]] std::string of(const Mutant& mutant) const;

 private:
  std::vector<std::uint64_t> by_statement_;
};

/// False only if a test with those hits, by statement, never comes to what the mutant changes. It is not for two
/// edits in different functions.
bool is_reached_by(const Mutant& mutant, std::span<const std::uint8_t> hits);

/// In backticks, on one line, and cut short.
std::string as_code(std::string_view code);

/// For example "changing `<` to `<=`".
std::string describe(const Mutant& mutant);

}  // namespace mbfl
