// How a failing test responds to forced values and to edits, whatever those do to other tests. A line that was not
// tried has none of these, so the model can tell it from one that was tried in vain.
#include <cmath>

#include "rank/features.hpp"
#include "rank/formulas.hpp"

namespace mbfl {
namespace {

constexpr int min_tries_to_tell = 3;
/// Of edits at one statement.
constexpr double many_edits = 500;

Trials sum_of(std::initializer_list<Trials> parts) {
  Trials sum;
  for (const Trials& part : parts)
    sum = {sum.tried + part.tried, sum.changed + part.changed, sum.closer + part.closer, sum.fixed + part.fixed};
  return sum;
}

/// Leaving early changes nearly any test, so it does not count.
Trials all_in(const Response& response) {
  return sum_of({response.flips, response.branches, response.values, response.edits});
}

}  // namespace

void add_forcing_features(FeatureTable& table) {
  const auto column = [&](const auto& value_of) {
    return table.by_statement([&](const Node& statement) {
      double best = 0;
      for (const TestRecord& test : table.failing_tests()) {
        const auto found = test.failure.responses.find(statement.statement_index);
        if (found != test.failure.responses.end()) best = std::max(best, static_cast<double>(value_of(found->second)));
      }
      return best;
    });
  };
  const auto size_of = [](int count) { return std::min(1.0, std::log1p(count) / std::log(many_edits)); };
  const Column fixing = column([](const Response& response) { return all_in(response).fixed > 0; });
  const Column changing = column([](const Response& response) { return all_in(response).changed > 0; });
  table.add("forcing/branch", diluted(column([](const Response& response) { return response.branches.fixed > 0; })));
  table.add("forcing/value", diluted(column([](const Response& response) { return response.values.fixed > 0; })));
  table.add("forcing/exit", diluted(column([](const Response& response) { return response.exits.fixed > 0; })));
  table.add("response/fixed", fixing);
  table.add("response/rarely-fixed", diluted(fixing));
  table.add("response/closer", column([](const Response& response) { return all_in(response).closer > 0; }));
  table.add("response/changed", changing);
  table.add("response/rarely-changed", diluted(changing));
  table.add("response/inert", column([](const Response& response) {
              return all_in(response).tried >= min_tries_to_tell && all_in(response).changed == 0;
            }));
  table.add("response/edits-in-vain", column([&](const Response& response) {
              return response.edits.fixed == 0 ? size_of(response.edits.tried) : 0;
            }));
  table.add("response/fixing-edits", column([&](const Response& response) { return size_of(response.edits.fixed); }));
  table.add("response/share-changing",
            column([](const Response& response) { return ratio(all_in(response).changed, all_in(response).tried); }));
  table.add("response/fixed-ochiai", product(fixing, table["spectrum/ochiai"]));
}

}  // namespace mbfl
