// What history says of some failing tests, which passed at an earlier version.
#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace mbfl {

/// A file before and after a guilty change is undone. It has no text where it does not exist.
struct UndoneFile {
  std::string name;  ///< From the working directory.
  std::optional<std::string> present;
  std::optional<std::string> past;
  bool is_text = true;  ///< If not, both texts are empty.
};

/// Its sets hold locations.
struct Regression {
  std::string since;  ///< What people would call the good version.
  std::set<std::size_t> changed{};

  // The least change whose undoing makes the tests pass, if that was found:
  std::vector<UndoneFile> undo{};  ///< The file that is most to blame comes first.
  /// With the share of the change that is in each. None if it is not in a statement.
  std::map<std::size_t, double> guilty{};
  std::set<std::size_t> exposed{};  ///< Those of the functions that the change has begun to call.
  double undo_cost = HUGE_VAL;      ///< As `Mutant::cost`.
  int broken = 0;                   ///< Passing tests that fail once it is undone.
  bool is_fix = false;              ///< Undoing it is all that the tests need, and they were seen to pass.
  std::string commit{};             ///< Empty if it is not committed.
  std::string subject{};

  [[nodiscard]] bool has_guilty_change() const { return !undo.empty(); }
  [[nodiscard]] bool is_outside_statements() const { return has_guilty_change() && guilty.empty(); }
  /// Whether the change can go without any test missing it.
  [[nodiscard]] bool is_dispensable() const { return has_guilty_change() && broken == 0; }
};

}  // namespace mbfl
