// Running failing tests on past versions, to find where they last passed.
#pragma once

#include "history/guilty_commit.hpp"
#include "testbench/monitor.hpp"
#include "testbench/version_runner.hpp"

namespace mbfl {

using history::ProjectHistory;

/// A version on which some of today's failing tests pass.
struct GoodVersion {
  std::string name;
  history::Version version;
  TestList tests{};
  bool keeps_additions = false;  ///< They pass only if the changes that `may_serve_tests` stay.
  std::string first_bad{};       ///< The commit after it, if bisecting has found it.
};

class PastVersions {
 public:
  /// All of these must outlive it.
  PastVersions(const ProjectHistory& project, const Codebase& code, VersionRunner& runner, Monitor& monitor)
      : project_(project), code_(code), runner_(runner), monitor_(monitor) {}

  /// Tries that version alone.
  std::optional<GoodVersion> check(const std::string& name, const Revision& revision, const TestList& tests);
  /// Tries HEAD, then the merge base, then recent commits.
  std::optional<GoodVersion> find(const TestList& tests);

  /// For the user: why nothing was found.
  [[nodiscard]] std::string account_of_failure() const;

 private:
  struct Probe {
    GoodVersion tried;        ///< Without tests if none passes.
    bool fails_alike = true;  ///< Each test fails as it does today.

    [[nodiscard]] bool passes() const { return !tried.tests.empty(); }
  };

  std::vector<Probe> probe(std::vector<GoodVersion> versions, const TestList& tests);
  std::vector<Probe> probe_commits(const std::vector<std::string>& commits, const TestList& tests);
  void try_otherwise(Probe& probe, const TestList& tests);
  std::vector<std::vector<Kill>> run(const std::vector<FileStates>& versions, const TestList& tests);
  std::optional<GoodVersion> search_recent_commits(const TestList& tests);
  /// The first of `commits` after `bad` for which `is_good` holds, if it does for `good`.
  std::size_t bisect(const std::vector<std::string>& commits, std::size_t bad, std::size_t good, const TestList& tests,
                     const std::function<bool(const Probe&)>& is_good);

  const ProjectHistory& project_;
  const Codebase& code_;
  VersionRunner& runner_;
  Monitor& monitor_;
  std::map<std::pair<std::uint64_t, TestList>, std::vector<Kill>> results_;
  std::string oldest_tried_ = "HEAD";
  std::string lacking_packages_;
  bool was_cut_ = false;
};

}  // namespace mbfl
