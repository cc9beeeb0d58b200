#include "report/shard/failure_json.hpp"

#include "base/fields.hpp"

namespace mbfl {
namespace {

/// Each is an array of its statement and then of these, so new ones go at the end.
void for_each_number(Visit& visit, const auto& take) {
  take(visit.is_in_last_round, visit.earlier_rounds, visit.new_traits, visit.earlier_new_traits, visit.keeps_promise,
       visit.first_new);
}

void for_each_number(Response& response, const auto& take) {
  for (Trials* trials : {&response.flips, &response.branches, &response.values, &response.exits, &response.edits})
    take(trials->tried, trials->changed, trials->closer, trials->fixed);
}

template <typename Item>
Value rows_json(const std::map<int, Item>& by_statement) {
  return array_of(by_statement, [](std::pair<int, Item> entry) {
    Value row = Value::array({value_of(entry.first)});
    for_each_number(entry.second,
                    [&](auto... numbers) { (row.items.push_back(value_of(static_cast<double>(numbers))), ...); });
    return row;
  });
}

template <typename Item>
std::map<int, Item> rows_in(std::span<const Value> rows) {
  std::map<int, Item> by_statement;
  for (const Value& row : rows) {
    std::size_t next = 0;
    const auto read = [&](auto& number) {
      using Number = std::decay_t<decltype(number)>;
      number = static_cast<Number>(next < row.items.size() ? count_in(row.items[next++]) : 0);
    };
    int statement = 0;
    read(statement);
    for_each_number(by_statement[statement], [&](auto&... numbers) { (read(numbers), ...); });
  }
  return by_statement;
}

}  // namespace

Value failure_json(const Failure& failure) {
  return Value::object({{"message", value_of(failure.message)},
                        {"actual", value_of(failure.actual)},
                        {"expected", value_of(failure.expected)},
                        {"code", value_of(failure.code)},
                        {"stack", value_of(failure.stack)},
                        {"rounds", value_of(failure.rounds)},
                        {"visits", rows_json(failure.visits)},
                        {"responses", rows_json(failure.responses)}});
}

std::optional<Failure> failure_in(const Value& json, std::size_t statement_count) {
  const std::vector<std::size_t> stack = counts_at(json, "stack");
  Failure failure{text_at(json, "message"),
                  text_at(json, "actual"),
                  text_at(json, "expected"),
                  text_at(json, "code"),
                  {stack.begin(), stack.end()},
                  static_cast<int>(count_at(json, "rounds")),
                  rows_in<Visit>(list_at(json, "visits")),
                  rows_in<Response>(list_at(json, "responses"))};
  const auto exists = [&](std::size_t statement) { return statement < statement_count; };
  const auto has_statement = [&](const auto& entry) { return exists(entry.first); };
  const bool is_sound = std::ranges::all_of(stack, exists) && std::ranges::all_of(failure.visits, has_statement) &&
                        std::ranges::all_of(failure.responses, has_statement);
  return is_sound ? std::optional(std::move(failure)) : std::nullopt;
}

}  // namespace mbfl
