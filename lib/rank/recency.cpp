#include "rank/recency.hpp"

namespace mbfl {
namespace {

// Handicaps are costs.

/// A change that begins to call a function may well have exposed a fault in it.
constexpr double handicap_if_exposed = 0.3;
constexpr double handicap_if_only_changed = 1;
constexpr double handicap_if_old = 1.5;
/// Far more edits elsewhere pass the tests by luck than mend a fault that the change has exposed.
constexpr double handicap_if_in_doubt = 2.5;
/// Tests that need the change show that it was meant, so any natural repair goes before undoing it.
constexpr double cost_if_undo_breaks_tests = 4;

/// Whether the line is the first place to look: guilty, or changed if no change is known to be guilty.
bool is_blamed(const Regression& regression, std::size_t location) {
  return regression.has_guilty_change() ? regression.guilty.contains(location) : regression.changed.contains(location);
}

}  // namespace

double handicap_by_age(const Regression& regression, std::size_t location) {
  if (is_blamed(regression, location)) return 0;
  if (regression.exposed.contains(location)) return handicap_if_exposed;
  return regression.changed.contains(location) ? handicap_if_only_changed : handicap_if_old;
}

double handicap_of_doubt(const Regression& regression, std::size_t location, Agreement agreement) {
  const bool is_likely = is_blamed(regression, location) || regression.exposed.contains(location) ||
                         agreement == Agreement::restores || regression.broken > 0;
  return is_likely ? 0 : handicap_if_in_doubt;
}

double cost_as_repair(const Regression& regression) {
  return regression.undo_cost + (regression.broken > 0 ? cost_if_undo_breaks_tests : 0);
}

}  // namespace mbfl
