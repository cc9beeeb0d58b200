#include "search/agenda.hpp"

#include <cmath>

#include "rank/formulas.hpp"
#include "rank/recency.hpp"
#include "rank/tally.hpp"

namespace mbfl {
namespace {

// All of these are logarithms of factors of a chance.

struct Step {
  std::optional<Tier> tier;
  /// Against forced values: the chance that it tells something new, for each run that it takes.
  double worth;
};

constexpr std::array<Step, 5> steps = {
    {{std::nullopt, 0}, {Tier::classic, -0.7}, {Tier::likely, -2}, {Tier::wide, -4.2}, {Tier::remote, -5.7}}};

/// If some value or edit there makes the test pass, the right edit is likely near, though it may be of a wide tier.
constexpr double response_if_fixed = 3.5;
constexpr double response_if_closer = 1.5;
/// Only so that it counts as a response.
constexpr double response_if_changed = 0.01;
/// The failure does not depend on it. Code may still be missing there.
constexpr double response_if_inert = -1.5;
constexpr int min_tries_to_be_inert = 3;

constexpr double bonus_if_thrown_there = 1;
/// A single fault lies where every failing test comes. Elsewhere there may be one of several.
constexpr double penalty_if_some_failures_miss_it = 3.2;
/// A table or a constant is wrong less often than the code that reads it.
constexpr double penalty_if_read_from_load = 1;
constexpr double penalty_if_unread_from_load = 3;
/// A handicap is the least that age counts for, and most edits of old lines get as much again.
constexpr double weight_of_age = 2;
/// A task below this would put a fault first about once in ten thousand times.
constexpr double min_priority = -9;

bool is_name(const Node& node) { return node.is(Kind::identifier, Kind::shorthand_property, Kind::property_name); }

/// Whether its statement stores something under this name.
bool is_defined_name(const Node& node) {
  const bool is_declared = node.role == Role::name && node.parent->is(Kind::declarator, Kind::field);
  return is_name(node) &&
         (is_declared || node.is_target() || (node.role == Role::property && node.parent->is_target()));
}

}  // namespace

double Agenda::Entry::log_chance() const {
  return suspicion + (response == 0 && tried >= min_tries_to_be_inert ? response_if_inert : response);
}

Agenda::Agenda(const Codebase& code, const Evidence& evidence, std::span<const Reach> reaches)
    : statement_count_(reaches.size()) {
  const TestRecord& lead = evidence.tests.front();
  double best = 0;
  for (const Node* statement : code.statements()) {
    const Reach reach = reaches[statement->statement_index];
    if (reach == Reach::none) continue;
    const double score = ochiai(reaching(*statement, evidence), evidence.suite);
    best = std::max(best, score);
    index_of_[statement] = entries_.size();
    entries_.push_back({statement, std::log(score) - (reach == Reach::some ? penalty_if_some_failures_miss_it : 0) +
                                       (statement->statement_index == lead.thrown_at ? bonus_if_thrown_there : 0)});
  }
  for (Entry& entry : entries_) entry.suspicion -= std::log(best);
  if (evidence.has_given_tests) credit_readers(lead);
  const Regression* regression = evidence.regression();
  for (Entry& entry : regression != nullptr ? std::span(entries_) : std::span<Entry>()) {
    const std::size_t location = code.location_of(*entry.statement);
    if (regression->guilty.contains(location)) entry.suspicion = 0;
    entry.suspicion -= weight_of_age * handicap_by_age(*regression, location);
  }
}

/// Every test counts as reaching load-time code, so coverage says little of it. Those that read what it stores say
/// more.
void Agenda::credit_readers(const TestRecord& lead) {
  const auto runs_at_load = [&](const Entry& entry) {
    return lead.hits[entry.statement->statement_index] == reached_before_test;
  };
  if (std::ranges::all_of(entries_, runs_at_load)) return;
  std::map<std::string_view, double> best_reader;
  const auto note_reads = [&](const Entry& entry) {
    for (const Node* part : own_parts(*entry.statement)) {
      walk_own(*part, [&](const Node& node) {
        if (!is_name(node)) return;
        double& best = best_reader.try_emplace(node.text, entry.suspicion).first->second;
        best = std::max(best, entry.suspicion);
      });
    }
  };
  for (const Entry& entry : entries_) {
    if (!runs_at_load(entry)) note_reads(entry);
  }
  // From the end, since a constant is often read only by a later one.
  for (std::size_t left = entries_.size(); left > 0; --left) {
    Entry& entry = entries_[left - 1];
    if (!runs_at_load(entry)) continue;
    double read = -HUGE_VAL;
    walk_own(*entry.statement, [&](const Node& node) {
      const auto reader = is_defined_name(node) ? best_reader.find(node.text) : best_reader.end();
      if (reader != best_reader.end()) read = std::max(read, reader->second);
    });
    entry.suspicion = std::max(entry.suspicion - penalty_if_unread_from_load, read - penalty_if_read_from_load);
    if (read > -HUGE_VAL) note_reads(entry);
  }
}

std::vector<const Node*> Agenda::statements() const {
  std::vector<Entry> sorted = entries_;
  std::ranges::stable_sort(sorted, std::greater(), &Entry::log_chance);
  std::vector<const Node*> statements;
  for (const Entry& entry : sorted) statements.push_back(entry.statement);
  return statements;
}

std::vector<double> Agenda::chances() const {
  double total = 0;
  for (const Entry& entry : entries_) total += std::exp(entry.log_chance());
  std::vector<double> chances(statement_count_);
  for (const Entry& entry : entries_) chances[entry.statement->statement_index] = std::exp(entry.log_chance()) / total;
  return chances;
}

void Agenda::restart(bool with_forced_values, Tier widest) {
  widest_ = widest;
  for (Entry& entry : entries_) entry.next_step = with_forced_values ? 0 : 1;
}

std::vector<Task> Agenda::take(std::size_t count) {
  const auto priority = [](const Entry* entry) { return entry->log_chance() + steps.at(entry->next_step).worth; };
  std::vector<Entry*> open;
  for (Entry& entry : entries_) {
    const bool has_step = entry.next_step < steps.size() && steps.at(entry.next_step).tier <= widest_;
    if (has_step && priority(&entry) >= min_priority) open.push_back(&entry);
  }
  std::ranges::stable_sort(open, std::greater(), priority);
  open.resize(std::min(open.size(), count));
  std::vector<Task> tasks;
  for (Entry* entry : open) tasks.push_back({entry->statement, steps.at(entry->next_step++).tier});
  return tasks;
}

void Agenda::learn(const Node& statement, std::span<const Kill> kills) {
  Entry& entry = entries_[index_of_.at(&statement)];
  for (const Kill kill : kills) {
    entry.tried += kill != Kill::untried ? 1 : 0;
    const double response = kill == Kill::fixed     ? response_if_fixed
                            : kill == Kill::closer  ? response_if_closer
                            : kill == Kill::changed ? response_if_changed
                                                    : 0;
    entry.response = std::max(entry.response, response);
  }
}

}  // namespace mbfl
