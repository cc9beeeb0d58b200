#include "search/past_versions.hpp"

#include <fmt/format.h>

#include "base/alignment.hpp"
#include "base/hash.hpp"
#include "search/delta_debugging.hpp"

namespace mbfl {
namespace {

/// How many commits back each probe goes. A test that has failed for longer is seldom run for the first time today.
constexpr std::array<std::size_t, 4> probe_distances = {1, 4, 16, 64};
/// Of the time limit. If nothing is found, the search needs the rest.
constexpr double share_for_finding = 0.3;
constexpr double share_for_bisecting = 0.5;

std::string short_name(const std::string& commit) { return commit.substr(0, 7); }

std::uint64_t hash_of_version(const FileStates& files) {
  std::uint64_t hash = 0;
  for (const auto& [path, state] : files) {
    hash =
        mix(mix(hash, hash_text(path.native())), mix(static_cast<std::uint64_t>(state.kind), hash_text(state.content)));
  }
  return hash;
}

TestList fixed_among(const TestList& tests, const std::vector<Kill>& kills) {
  TestList fixed;
  std::ranges::copy_if(tests, std::back_inserter(fixed), [&](std::size_t test) { return kills[test] == Kill::fixed; });
  return fixed;
}

}  // namespace

/// A version is run once, and one that is like the present is not run at all.
std::vector<std::vector<Kill>> PastVersions::run(const std::vector<FileStates>& versions, const TestList& tests) {
  results_[{0, tests}].assign(std::ranges::max(tests) + 1, Kill::none);
  std::vector<FileStates> untried;
  for (const FileStates& version : versions) {
    if (!results_.contains({hash_of_version(version), tests}) && std::ranges::count(untried, version) == 0)
      untried.push_back(version);
  }
  std::vector<std::vector<Kill>> kills = runner_.run(untried, tests);
  for (std::size_t i = 0; i < untried.size(); ++i) results_[{hash_of_version(untried[i]), tests}] = kills[i];
  kills.clear();
  for (const FileStates& version : versions) kills.push_back(results_[{hash_of_version(version), tests}]);
  return kills;
}

std::vector<PastVersions::Probe> PastVersions::probe(std::vector<GoodVersion> versions, const TestList& tests) {
  std::vector<FileStates> files;
  for (const GoodVersion& each : versions) files.push_back(each.version.files());
  std::vector<Probe> probes;
  for (const std::vector<Kill>& kills : run(files, tests)) {
    Probe& probe = probes.emplace_back(Probe{std::move(versions[probes.size()])});
    probe.tried.tests = fixed_among(tests, kills);
    probe.fails_alike = std::ranges::all_of(tests, [&](std::size_t test) { return kills[test] == Kill::none; });
  }
  for (Probe& probe : probes) {
    if (!probe.passes()) try_otherwise(probe, tests);
    monitor_.report_step(phase::history, fmt::format("at {}, {} of {} failing tests pass", probe.tried.name,
                                                     probe.tried.tests.size(), tests.size()));
    if (probe.passes()) break;
  }
  return probes;
}

/// Today's test files may not load without new code, and the version may need its own packages.
void PastVersions::try_otherwise(Probe& probe, const TestList& tests) {
  GoodVersion& tried = probe.tried;
  if (!probe.fails_alike) {
    const history::Delta delta(code_, project_.folder, tried.version, history::Comparing::syntax);
    history::ChangeSet others;
    for (std::size_t i = 0; i < delta.changes().size(); ++i) {
      if (!delta.may_serve_tests(delta.changes()[i])) others.insert(i);
    }
    if (others.size() < delta.changes().size()) {
      const std::vector<Kill> kills = run({delta.undo_of(delta.closure_of(others)).files}, tests).front();
      tried.tests = fixed_among(tests, kills);
      tried.keeps_additions = probe.passes();
    }
  }
  if (probe.passes()) return;
  LockedPackages packages = locked_packages_of(tried.version.revision);
  if (lacking_packages_.empty() && !packages.lacking.empty())
    lacking_packages_ = fmt::format("{} has changed since {}", packages.lacking, tried.name);
  tried.version.packages = std::move(packages.found);
  tried.tests = fixed_among(tests, run({tried.version.files()}, tests).front());
}

std::vector<PastVersions::Probe> PastVersions::probe_commits(const std::vector<std::string>& commits,
                                                             const TestList& tests) {
  const std::string head = project_.repository.commit_named("HEAD");
  std::vector<GoodVersion> versions;
  for (const std::string& commit : commits)
    versions.push_back({commit == head ? "HEAD" : short_name(commit), {project_.revision(commit)}});
  return probe(std::move(versions), tests);
}

std::optional<GoodVersion> PastVersions::check(const std::string& name, const Revision& revision,
                                               const TestList& tests) {
  oldest_tried_ = name;
  Probe result = std::move(probe({{name, {revision}}}, tests).front());
  return result.passes() ? std::optional(std::move(result.tried)) : std::nullopt;
}

std::optional<GoodVersion> PastVersions::find(const TestList& tests) {
  std::vector<std::string> commits{project_.repository.commit_named("HEAD")};
  if (const auto base = project_.repository.merge_base()) commits.push_back(*base);
  for (Probe& each : probe_commits(commits, tests)) {
    if (each.passes()) return std::move(each.tried);
  }
  return search_recent_commits(tests);
}

std::optional<GoodVersion> PastVersions::search_recent_commits(const TestList& tests) {
  const std::vector<std::string> commits =
      project_.repository.recent_commits(project_.folder, probe_distances.back() + 1);
  std::set<std::size_t> distances;
  for (const std::size_t distance : probe_distances)
    distances.insert(std::min(distance, std::max<std::size_t>(commits.size(), 1) - 1));
  distances.erase(0);
  const auto good_at = [&](std::size_t index) -> std::optional<GoodVersion> {
    Probe result = std::move(probe_commits({commits[index]}, tests).front());
    result.tried.first_bad = was_cut_ ? "" : commits[index - 1];
    return result.passes() ? std::optional(std::move(result.tried)) : std::nullopt;
  };
  std::size_t failing = 0;
  // Where the tests fail in another way, as before their feature was written, a good stretch may have been passed over.
  std::optional<IndexPair> turn;
  for (auto next = distances.begin(); next != distances.end();) {
    if ((was_cut_ = monitor_.is_out_of_time(share_for_finding))) return std::nullopt;
    std::vector<std::string> round;
    for (auto each = next; each != distances.end() && round.size() < versions_in_a_round; ++each)
      round.push_back(commits[*each]);
    for (const Probe& result : probe_commits(round, tests)) {
      if (result.passes()) return good_at(bisect(commits, failing, *next, tests, &Probe::passes));
      if (!result.fails_alike && !turn) turn = {failing, *next};
      oldest_tried_ = result.tried.name;
      failing = *next++;
    }
  }
  if (!turn) return std::nullopt;
  return good_at(bisect(commits, turn->first, turn->second, tests, std::not_fn(&Probe::fails_alike)));
}

std::size_t PastVersions::bisect(const std::vector<std::string>& commits, std::size_t bad, std::size_t good,
                                 const TestList& tests, const std::function<bool(const Probe&)>& is_good) {
  while (good - bad > 1 && !(was_cut_ = monitor_.is_out_of_time(share_for_bisecting))) {
    const std::array middle = thirds_between(bad, good);
    const std::vector<Probe> probes = probe_commits({commits[middle[0]], commits[middle[1]]}, tests);
    const auto first = static_cast<std::size_t>(std::ranges::find_if(probes, is_good) - probes.begin());
    if (first < middle.size()) good = middle.at(first);
    if (first > 0) bad = middle.at(first - 1);
  }
  return good;
}

std::string PastVersions::account_of_failure() const {
  std::string account = was_cut_ ? "history is no evidence: the time limit ended the search for a version on which the "
                                   "tests pass; name one with --since"
                                 : fmt::format(
                                       "history is no evidence: the failing tests fail on the sources of {} too, as a "
                                       "new test for an old bug does",
                                       oldest_tried_);
  if (!lacking_packages_.empty())
    account += fmt::format("; but {}, and its packages of then could not be tried, so one may be the cause",
                           lacking_packages_);
  return account;
}

}  // namespace mbfl
