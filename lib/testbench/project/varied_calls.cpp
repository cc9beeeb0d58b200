#include "testbench/project/varied_calls.hpp"

#include "instrument/schemata.hpp"
#include "mbfl/error.hpp"
#include "testbench/project/cold_runs.hpp"

namespace mbfl::suite {
namespace {

/// One alone may be a call that no caller would make.
constexpr int min_counterexamples = 2;

/// On the calls of one function, how often an edit does each of these.
struct CallCounts {
  int has_effect = 0;
  int departs = 0;   ///< From both versions, where they agree.
  int restores = 0;  ///< It agrees with the good version, where the present one does not.
  int invents = 0;   ///< It differs from both, where they differ too.
  int differs = 0;   ///< From the good version.
};

/// Where the function is once the edits are made. Null if they have replaced it.
const Node* function_after(const Node& function, const Edits& edits, const SourceFile& edited) {
  std::uint32_t end = function.end;
  for (const Edit& edit : edits) {
    if (edit.begin < function.end && edit.end <= function.end) end += edit.text.size() - (edit.end - edit.begin);
  }
  const auto found =
      std::ranges::find_if(edited.nodes(), [&](const Node& node) { return node.is_function() && node.end == end; });
  return found != edited.nodes().end() && can_vary_calls(*found) ? &*found : nullptr;
}

class CallComparison {
 public:
  /// Throws `Error` if the good version does not parse.
  CallComparison(const Baseline& baseline, std::size_t lead)
      : baseline_(baseline),
        lead_(lead),
        regression_(baseline.regressions[baseline.tests[lead].record.regression]),
        undo_(baseline.undos[baseline.tests[lead].record.regression]),
        good_(std::make_unique<Codebase>(baseline.code->modules(), "")) {
    for (const auto& [file, edits] : undo_.edits)
      good_ = good_->edited(*good_->modules()[code().index_of(*file)].file, edits);
    for (const auto& [location, share] : regression_.guilty)
      add_function_of(*code().locations()[location].statements.front());
    guilty_functions_ = functions_.size();
  }

  void add(KillRow& row) {
    const Node& statement = *row.mutant.statement;
    if (place_of(row.mutant) == nullptr || !statement.enclosing_function().is_function()) return;
    add_function_of(statement);
    rows_.push_back(&row);
  }

  void run(SuiteJob& job) {
    if (rows_.empty() || functions_.empty()) return;
    std::vector<const Mutant*> mutants;
    for (const KillRow* row : rows_) mutants.push_back(&row->mutant);
    const auto never = [](const Node& /*statement*/) { return false; };
    const std::array versions{place_mutants({code(), never}, mutants, functions_),
                              place_mutants({*good_, never}, {}, good_functions_)};
    // The sources are written with their probes. That leaves the files that are not ranked.
    FileStates others;
    for (const auto& [path, state] : undo_.files) {
      const std::string name = path.lexically_relative(job.project.root);
      if (!versions[1].files.contains(name)) others[name] = state;
    }
    const Plan plan = baseline_.tests[lead_].needs_others ? baseline_.plan() : plan_for(baseline_, {lead_});
    job.for_each(versions.size(), [&](std::size_t version, Workspace& workspace) {
      workspace.install_instrumented(versions.at(version).files, baseline_.typescript);
      logs_.at(version) =
          workspace.run_version(version == 0 ? FileStates() : others, baseline_.launch, plan, {baseline_.patience()});
    });
    for (std::size_t i = 0; i < rows_.size(); ++i)
      rows_[i]->agreement = agreement_of(rows_[i]->mutant, versions[0].variants[i]);
  }

 private:
  [[nodiscard]] const Codebase& code() const { return *baseline_.code; }

  void add_function_of(const Node& statement) {
    const Node& function = statement.enclosing_function();
    if (!can_vary_calls(function) || std::ranges::count(functions_, &function) > 0) return;
    const auto edits = undo_.edits.find(function.file);
    const Node* good = function_after(function, edits != undo_.edits.end() ? edits->second : Edits(),
                                      *good_->modules()[code().index_of(*function.file)].file);
    if (good == nullptr) return;
    functions_.push_back(&function);
    good_functions_.push_back(good);
  }

  [[nodiscard]] CallCounts counts_for(std::size_t variant, std::size_t first_function,
                                      std::size_t last_function) const {
    CallCounts counts;
    for (const auto& [call, outcomes] : logs_[0].varied_calls) {
      const auto in_good = logs_[1].varied_calls.find(call);
      if (call.first < first_function || call.first >= last_function || variant >= outcomes.size() ||
          in_good == logs_[1].varied_calls.end() || in_good->second.empty() || !in_good->second.front())
        continue;
      const auto [good, present, edited] = std::tie(in_good->second.front(), outcomes.front(), outcomes[variant]);
      counts.has_effect += edited != present ? 1 : 0;
      counts.departs += present == good && edited != good ? 1 : 0;
      counts.restores += present != good && edited == good ? 1 : 0;
      counts.invents += present != good && edited != good && edited != present ? 1 : 0;
      counts.differs += edited != good ? 1 : 0;
    }
    return counts;
  }

  /// If the change has exposed a fault in a function that it calls, both versions have that fault. So an edit is judged
  /// by the changed functions, where it shows in them.
  [[nodiscard]] Agreement agreement_of(const Mutant& edit, std::size_t variant) const {
    CallCounts counts = counts_for(variant, 0, guilty_functions_);
    const std::size_t location = code().location_of(*edit.statement);
    if (counts.has_effect == 0 && regression_.broken == 0 && !regression_.exposed.contains(location)) {
      const auto own = static_cast<std::size_t>(std::ranges::find(functions_, &edit.statement->enclosing_function()) -
                                                functions_.begin());
      counts = counts_for(variant, own, own + 1);
    }
    // Where the change was meant to make a difference, a right edit may give a third result, but not mostly.
    const bool mostly_invents = regression_.broken == 0 && counts.invents > counts.restores;
    if (counts.departs + (mostly_invents ? counts.invents : 0) >= min_counterexamples) return Agreement::departs;
    return counts.restores >= min_counterexamples && counts.differs == 0 ? Agreement::restores : Agreement::unknown;
  }

  const Baseline& baseline_;
  std::size_t lead_;
  const Regression& regression_;
  const history::Undo& undo_;
  std::unique_ptr<Codebase> good_;
  std::vector<const Node*> functions_;  ///< Those of the guilty change come first.
  std::vector<const Node*> good_functions_;
  std::size_t guilty_functions_ = 0;
  std::vector<KillRow*> rows_;
  std::array<Log, 2> logs_;  ///< Of the present version and of the good one.
};

}  // namespace

void compare_with_good_version(const std::vector<KillRow*>& rows, std::size_t lead, SuiteJob& job,
                               const Baseline& baseline) {
  try {
    CallComparison comparison(baseline, lead);
    for (KillRow* row : rows) comparison.add(*row);
    comparison.run(job);
  } catch (const Error&) {
    // Nothing is known of the edits, as before.
  }
}

}  // namespace mbfl::suite
