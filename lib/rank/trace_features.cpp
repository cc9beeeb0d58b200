// What happened at a line in the failing tests: which assertion it ran for, what its values were, and whether it was on
// the stack.
#include <cmath>

#include "rank/features.hpp"
#include "rank/formulas.hpp"
#include "rank/workarounds.hpp"

namespace mbfl {
namespace {

/// What a missing guard looks like.
constexpr std::uint32_t odd_traits = trait::undefined | trait::null | trait::not_finite | trait::empty_text |
                                     trait::empty_array | trait::zero | trait::negative | trait::promise;
/// Among the statements in their order of time, a feature falls to half over so many.
constexpr double half_distance = 2;

class Traces {
 public:
  explicit Traces(const FeatureTable& table) : table_(table) {
    for (const TestRecord& test : table.failing_tests()) {
      if (test.failure.rounds > 0) failures_.push_back(&test.failure);
    }
  }

  /// The mean over the traces.
  template <typename Measure>
  [[nodiscard]] Column of(const Measure& value_of) const {
    return table_.by_statement([&](const Node& statement) {
      double sum = 0;
      for (const Failure* failure : failures_) {
        const auto found = failure->visits.find(statement.statement_index);
        if (found != failure->visits.end()) sum += static_cast<double>(value_of(found->second, *failure));
      }
      return ratio(sum, static_cast<double>(failures_.size()));
    });
  }

  [[nodiscard]] Column with(std::uint32_t Visit::*traits, std::uint32_t wanted) const {
    return of([&](const Visit& visit, const Failure&) { return (visit.*traits & wanted) != 0; });
  }

  /// 1 for the statement with the lowest time, and less for each later one. A time of 0 stands for none.
  template <typename Time>
  [[nodiscard]] Column earliest(const Time& time_of) const {
    std::map<const Failure*, std::vector<int>> times;
    for (const Failure* failure : failures_) {
      for (const auto& [statement, visit] : failure->visits) {
        if (time_of(visit) != 0) times[failure].push_back(time_of(visit));
      }
      std::ranges::sort(times[failure]);
    }
    return of([&](const Visit& visit, const Failure& failure) {
      const std::vector<int>& all = times[&failure];
      const auto place = static_cast<double>(std::ranges::lower_bound(all, time_of(visit)) - all.begin());
      return time_of(visit) != 0 ? half_distance / (half_distance + place) : 0;
    });
  }

 private:
  const FeatureTable& table_;
  std::vector<const Failure*> failures_;
};

void add_assertion_features(const Traces& traces, FeatureTable& table) {
  // Under some runners, a test goes on after an assertion has failed.
  Column afterwards = traces.of([](const Visit&, const Failure&) { return 1; });
  const bool has_trace = std::ranges::max(afterwards) > 0;
  const Column at_load = table["spectrum/at-load"];
  for (std::size_t i = 0; i < afterwards.size(); ++i)
    afterwards[i] = has_trace && at_load[i] == 0 ? 1 - afterwards[i] : 0;
  table.add("assertion/not-before-failure", std::move(afterwards));
  table.add("assertion/not-in-last-round",
            traces.of([](const Visit& visit, const Failure&) { return !visit.is_in_last_round; }));
  const Column particular = traces.of([](const Visit& visit, const Failure& failure) {
    return visit.is_in_last_round && failure.rounds > 1 ? 1 - ratio(visit.earlier_rounds, failure.rounds - 1) : 0;
  });
  table.add("assertion/particular", particular);
}

void add_value_features(const Traces& traces, FeatureTable& table) {
  const Column unusual = traces.with(&Visit::new_traits, trait::kinds);
  table.add("values/new", diluted(unusual));
  table.add("values/new-and-odd", diluted(traces.with(&Visit::new_traits, odd_traits)));
  table.add("values/new-earlier", diluted(traces.with(&Visit::earlier_new_traits, trait::kinds)));
  table.add("values/first-new", traces.earliest([](const Visit& visit) { return visit.first_new; }));
  table.add("values/kept-promise", traces.of([](const Visit& visit, const Failure&) { return visit.keeps_promise; }));
}

void add_stack_features(FeatureTable& table) {
  table.add("stack/crashed", table.by_statement([&](const Node& statement) {
    const auto has_crashed_here = [&](const TestRecord& test) {
      return test.thrown_at == statement.statement_index && has_crashed(test, table.code);
    };
    return ratio(static_cast<double>(std::ranges::count_if(table.failing_tests(), has_crashed_here)),
                 table.evidence.suite.failing);
  }));
  table.add("stack/declares", table.best_related(table["stack/thrown"], Relation::Kind::declares));
}

}  // namespace

void add_trace_features(FeatureTable& table) {
  const Traces traces(table);
  add_assertion_features(traces, table);
  add_value_features(traces, table);
  add_stack_features(table);
}

}  // namespace mbfl
