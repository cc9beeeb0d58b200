#include "search/guilty_change.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "history/undo_mutants.hpp"
#include "history/undone_files.hpp"
#include "rank/groups.hpp"
#include "rank/tally.hpp"
#include "search/agenda.hpp"
#include "search/delta_debugging.hpp"
#include "syntax/functions.hpp"

namespace mbfl {
namespace {

using history::Change;
using history::ChangeSet;
using history::Delta;

/// Each takes a search of its own.
constexpr std::size_t max_guilty_changes = 3;
constexpr double share_for_undoing = 0.5;

/// Of the chance of a change that holds moved code. The changes within it come first, since they are smaller.
constexpr double factor_if_holds_moved_code = 0.2;
/// No coverage tells whether a test reads it, so it comes after all code that the test runs.
constexpr double suspicion_without_statement = 1e-9;

bool only_deletes(const Change& change) {
  return change.difference && change.difference->undo.begin == change.difference->undo.end &&
         change.difference->past != nullptr && change.difference->past->parent->is_statement_list();
}

/// The names that the present side of a change calls, and its past side does not mention.
std::set<std::string> new_callees_in(const Change& change) {
  std::set<std::string> names;
  if (!change.difference || change.difference->present == nullptr) return names;
  walk(*change.difference->present, [&](const Node& node) {
    const bool is_called =
        node.role == Role::callee || (node.role == Role::property && node.parent->role == Role::callee);
    if (is_called && node.children.empty() && change.difference->undo.text.find(node.text) == std::string::npos)
      names.emplace(node.text);
  });
  return names;
}

class GuiltyChangeSearch {
 public:
  GuiltyChangeSearch(const GuiltSearch& search, const GoodVersion& good, const Delta& delta, FoundRegression& found)
      : search_(search), good_(good), delta_(delta), found_(found), lead_(found.tests.front()) {}

  /// False if the lead fails with all the changes undone.
  bool run() {
    for (const Change& change : delta_.changes()) {
      for (const Node* statement : change.statements)
        found_.regression.changed.insert(search_.code.location_of(*statement));
    }
    const std::vector<std::size_t> suspects = suspects_in_order();
    search_.monitor.report_step(phase::history,
                                fmt::format("undoing some of {} changes since {}", suspects.size(), good_.name));
    const ChangeSet least = least_undo(
        delta_, suspects,
        {std::bind_front(&GuiltyChangeSearch::passes, this), std::bind_front(&GuiltyChangeSearch::guesses, this),
         [&] { return !search_.monitor.is_out_of_time(share_for_undoing); }});
    if (least.empty()) return false;
    std::vector<std::size_t> guilty = suspects;
    std::erase_if(guilty, [&](std::size_t change) { return !least.contains(change); });
    blame(guilty);
    confirm(delta_.closure_of(least));
    name_commit();
    return true;
  }

 private:
  /// By statement. Zero for one that the lead does not reach.
  [[nodiscard]] std::vector<double> chances_of_statements() const {
    std::vector<Reach> reaches;
    for (const std::uint8_t hits : search_.evidence.tests[lead_].hits)
      reaches.push_back(hits > 0 ? Reach::all : Reach::none);
    if (std::ranges::count(reaches, Reach::all) == 0) return std::vector<double>(reaches.size());
    const Evidence of_lead = evidence_of_group(search_.code, search_.evidence, {lead_}, technique_named("combined"));
    return Agenda(search_.code, of_lead, reaches).chances();
  }

  [[nodiscard]] double suspicion_of(const Node& statement) const { return chances_[statement.statement_index]; }

  /// The undos that make the lead pass as mutants, the smallest first.
  std::vector<ChangeSet> guesses() {
    std::vector<history::UndoMutant> undos = history::undo_mutants(delta_);
    std::erase_if(undos, [&](const history::UndoMutant& undo) { return suspicion_of(*undo.mutant.statement) == 0; });
    std::ranges::stable_sort(undos, {}, [&](const history::UndoMutant& undo) {
      return undo.mutant.cost - std::log(suspicion_of(*undo.mutant.statement));
    });
    std::vector<Mutant> mutants;
    for (const history::UndoMutant& undo : undos) mutants.push_back(undo.mutant);
    search_.monitor.report_step(phase::history, fmt::format("{} undos are screened as mutants", mutants.size()));
    const std::vector<bool> passes = search_.runner.screen(mutants, lead_);
    std::vector<ChangeSet> sets;
    for (std::size_t i = 0; i < undos.size(); ++i) {
      if (passes[i]) sets.push_back(undos[i].changes);
    }
    return sets;
  }

  [[nodiscard]] std::vector<std::size_t> suspects_in_order() const {
    std::vector<const Node*> moved_places;
    for (const Change& change : delta_.changes()) {
      if (change.is_in_moved_code) moved_places.push_back(change.difference.value().place);
    }
    std::vector<std::size_t> suspects;
    std::vector<double> suspicions;
    for (const Change& change : delta_.changes()) {
      if (!good_.keeps_additions || !delta_.may_serve_tests(change)) suspects.push_back(suspicions.size());
      double& suspicion = suspicions.emplace_back(change.statements.empty() ? suspicion_without_statement : 0);
      for (const Node* statement : change.statements) suspicion = std::max(suspicion, suspicion_of(*statement));
      const Node* present = change.difference ? change.difference->present : nullptr;
      const auto is_inside = [&](const Node* place) { return present != place && present->contains(*place); };
      if (!change.difference || (present != nullptr && std::ranges::any_of(moved_places, is_inside)))
        suspicion *= factor_if_holds_moved_code;
    }
    std::ranges::stable_sort(suspects, std::greater(), [&](std::size_t change) { return suspicions[change]; });
    return suspects;
  }

  std::vector<bool> passes(const std::vector<ChangeSet>& sets) {
    std::vector<FileStates> versions;
    for (const ChangeSet& changes : sets) versions.push_back(delta_.undo_of(changes).files);
    std::vector<bool> results;
    for (const std::vector<Kill>& kills : search_.runner.run(versions, {lead_})) {
      search_.monitor.report_step(phase::history,
                                  fmt::format("with {} undone, the lead {}", sets[results.size()].size(),
                                              kills[lead_] == Kill::fixed ? "passes" : "fails"));
      results.push_back(kills[lead_] == Kill::fixed);
    }
    return results;
  }

  /// `guilty` has the likeliest change first.
  void blame(const std::vector<std::size_t>& guilty) {
    std::set<std::string> callees;
    for (const std::size_t i : guilty) callees.merge(new_callees_in(delta_.changes()[i]));
    // The neighbours of deleted code are to blame only if no statement has changed itself.
    for (const bool takes_neighbours : {false, true}) {
      for (const std::size_t i : statements_.empty() ? guilty : std::vector<std::size_t>()) {
        const Change& change = delta_.changes()[i];
        if (only_deletes(change) != takes_neighbours) continue;
        std::ranges::copy_if(change.statements, std::back_inserter(statements_), [&](const Node* statement) {
          return suspicion_of(*statement) > 0 && std::ranges::count(statements_, statement) == 0;
        });
      }
    }
    for (const Node* statement : search_.code.statements()) {
      const Node& function = statement->enclosing_function();
      const std::string name = callees.empty() || !function.is_function() ? "" : function_name(function);
      if (callees.contains(name.substr(name.find('.') + 1))) exposed_.insert(search_.code.location_of(*statement));
    }
    first_file_ = delta_.file_of(delta_.changes()[guilty.front()]).path;
    cost_ = history::cost_of_undoing({guilty.begin(), guilty.end()}, delta_);
  }

  /// Those that come to a function in which something is undone.
  [[nodiscard]] TestList tests_affected_by(const ChangeSet& changes) const {
    std::set<const Node*> functions;
    bool affects_all = false;
    for (const std::size_t i : changes) {
      affects_all |= delta_.changes()[i].statements.empty();
      for (const Node* statement : delta_.changes()[i].statements) functions.insert(&statement->enclosing_function());
    }
    TestList tests(search_.evidence.tests.size());
    std::iota(tests.begin(), tests.end(), 0);
    std::erase_if(tests, [&](std::size_t test) {
      const TestRecord& record = search_.evidence.tests[test];
      return !affects_all && !record.fails && std::ranges::none_of(functions, [&](const Node* function) {
        return any_node(*function, [&](const Node& node) { return node.statement_index >= 0 && record.reaches(node); });
      });
    });
    return tests;
  }

  void confirm(const ChangeSet& changes) {
    history::Undo undo = delta_.undo_of(changes);
    const TestList tests = tests_affected_by(changes);
    search_.monitor.report_step(phase::history, fmt::format("the least undo goes on to {} tests", tests.size()));
    const std::optional<std::vector<Kill>> confirmed = search_.runner.confirm(undo.files, tests);
    std::vector<Kill> kills = confirmed ? *confirmed : search_.runner.run({&undo.files, 1}, tests).front();
    for (std::size_t test = 0; test < kills.size(); ++test) {
      if (kills[test] == Kill::untried)
        kills[test] = std::ranges::binary_search(tests, test) ? Kill::changed : Kill::none;
    }
    const bool needs_packages =
        std::ranges::any_of(changes, [&](std::size_t i) { return delta_.changes()[i].package != nullptr; });
    Regression& regression = found_.regression;
    for (const Node* statement : statements_) regression.guilty.insert(search_.code.location_of(*statement));
    regression.exposed = exposed_;
    regression.undo_cost = cost_;
    regression.undo = history::undone_files(changes, delta_, first_file_);
    regression.broken = count_kills({{}, kills}, search_.evidence.suite).broken;
    regression.is_fix = confirmed && kills[lead_] == Kill::fixed && regression.broken == 0 && !needs_packages;
    found_.tests = {lead_};
    std::ranges::copy_if(tests, std::back_inserter(found_.tests),
                         [&](std::size_t test) { return test != lead_ && kills[test] == Kill::fixed; });
    found_.undo = std::move(undo);
    if (confirmed && found_.undo.files.size() == 1) add_reverts(kills);
  }

  void add_reverts(const std::vector<Kill>& kills) {
    for (const Node* statement : statements_) {
      const auto edits = found_.undo.edits.find(statement->file);
      if (edits != found_.undo.edits.end())
        found_.reverts.push_back({{statement, revert_id, cost_, edits->second, "undoing the change"}, kills});
    }
  }

  void name_commit() {
    std::vector<std::filesystem::path> paths;
    for (const UndoneFile& file : found_.regression.undo)
      paths.push_back(std::filesystem::absolute(file.name).lexically_normal());
    Regression& regression = found_.regression;
    regression.commit = search_.past.guilty_commit(good_, paths, lead_);
    if (!regression.commit.empty()) regression.subject = search_.project.repository.subject_of(regression.commit);
  }

  const GuiltSearch& search_;
  const GoodVersion& good_;
  const Delta& delta_;
  FoundRegression& found_;
  std::size_t lead_;
  std::vector<double> chances_ = chances_of_statements();
  std::vector<const Node*> statements_;
  std::set<std::size_t> exposed_;
  std::filesystem::path first_file_;
  double cost_ = HUGE_VAL;
};

}  // namespace

void find_guilty_changes(const GuiltSearch& search, const GoodVersion& good, HistoryFindings& findings) {
  const Delta by_syntax(search.code, search.project.folder, good.version, history::Comparing::syntax);
  for (history::UndoMutant& undo : history::undo_mutants(by_syntax)) findings.undos.push_back(std::move(undo.mutant));
  for (TestList left = good.tests; !left.empty();) {
    FoundRegression& found = findings.regressions.emplace_back(FoundRegression{{good.name}, left});
    if (findings.regressions.size() > max_guilty_changes) return;
    if (!GuiltyChangeSearch(search, good, by_syntax, found).run()) {
      // The cause is in what a tree leaves out, such as a comment that a compiler reads.
      const Delta by_lines(search.code, search.project.folder, good.version, history::Comparing::lines);
      if (!GuiltyChangeSearch(search, good, by_lines, found).run()) return;
    }
    std::erase_if(left, [&](std::size_t test) { return std::ranges::count(found.tests, test) > 0; });
  }
}

}  // namespace mbfl
