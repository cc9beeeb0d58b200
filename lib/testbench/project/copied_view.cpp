#include "testbench/project/copied_view.hpp"

#include "mbfl/error.hpp"
#include "platform/files.hpp"

namespace mbfl::suite {
namespace {

namespace fs = std::filesystem;

// Each job pays for its own copy before its first run, so more than this is linked.
constexpr std::uintmax_t max_ignored_bytes = std::uintmax_t{256} << 20;
constexpr std::size_t max_package_entries = 60'000;
constexpr std::uintmax_t max_package_bytes = std::uintmax_t{512} << 20;

class CopiedView final : public ProjectView {
 public:
  /// Copies `source`, which is `original` or another job's copy of it.
  CopiedView(fs::path original, const fs::path& source, const CopyRules& rules, fs::path job, const HostAccess& access,
             const Deadline& deadline)
      : original_(std::move(original)), job_(std::move(job)), access_(access), deadline_(deadline) {
    copy_project(source, root_, rules, deadline);
  }

  [[nodiscard]] fs::path root() const override { return root_; }
  [[nodiscard]] fs::path job_folder() const override { return job_; }
  [[nodiscard]] std::vector<std::string> files() const override { return files_in(root_); }
  [[nodiscard]] fs::path locate(const std::string& name) const override { return root_ / name; }
  void write(const std::string& name, std::string_view text) override { replace_file(root_ / name, text); }

  void show_version(const FileStates& files) override {
    for (; !set_aside_.empty(); set_aside_.pop_back()) {
      std::error_code missing;
      // The tests may have put a link on the way.
      put_state(root_, set_aside_.back(), {});
      rename(aside(set_aside_.size()), root_ / set_aside_.back(), missing);
    }
    for (const bool exists : {false, true}) {
      for (const auto& [name, state] : files) {
        if (state.exists() != exists) continue;
        if (is_behind_link(root_, name))
          throw Error(name.string(), "a copy cannot change it, since it is behind a link");
        set_aside(name);
        put_state(root_, name, state);
      }
    }
  }

  void confine(Process::Command& /*command*/, Plan& plan) override {
    plan.guard = WriteGuard{{job_}, diverts_writes_ ? job_ / "outside" : ""};
    plan.guard->writable.insert(plan.guard->writable.end(), access_.writable_paths.begin(),
                                access_.writable_paths.end());
  }

  void keep_changes() override {}

  bool allow_writing(const fs::path& /*path*/) override { return !std::exchange(diverts_writes_, true); }

  [[nodiscard]] std::unique_ptr<ProjectView> clone(const fs::path& job) override {
    auto other = std::make_unique<CopiedView>(original_, root_, CopyRules(), job, access_, deadline_);
    other->diverts_writes_ = diverts_writes_;
    copy_tree(job_ / "outside", job / "outside");
    return other;
  }

 private:
  [[nodiscard]] fs::path aside(std::size_t number) const { return job_ / "aside" / std::to_string(number); }

  /// The file, or the outermost folder on the way to it that is missing.
  void set_aside(fs::path name) {
    std::error_code missing;
    while (name.has_parent_path() && !is_directory(root_ / name.parent_path(), missing)) name = name.parent_path();
    set_aside_.push_back(name);
    make_folder(aside(0).parent_path());
    rename(root_ / name, aside(set_aside_.size()), missing);
  }

  fs::path original_;
  fs::path job_;
  fs::path root_ = job_ / "copy" / original_.relative_path();
  const HostAccess& access_;
  const Deadline& deadline_;
  bool diverts_writes_ = false;
  std::vector<fs::path> set_aside_;  ///< The names whose own files wait elsewhere, while a version is shown.
};

}  // namespace

CopyRules copy_rules_for(const Project& project, const fs::path& job) {
  const fs::path packages = project.root / "node_modules";
  // Hard links take no room.
  const SizeLimit package_limit{max_package_entries,
                                are_on_one_file_system(packages, job) ? UINTMAX_MAX : max_package_bytes};
  return {large_ignored_in(project, {max_ignored_entries, max_ignored_bytes}), is_larger_than(package_limit, packages)};
}

std::unique_ptr<ProjectView> copied_view(const Project& project, const CopyRules& rules, const fs::path& job,
                                         const HostAccess& access, const Deadline& deadline) {
  return std::make_unique<CopiedView>(project.root, project.root, rules, job, access, deadline);
}

}  // namespace mbfl::suite
