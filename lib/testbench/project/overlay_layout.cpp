#include "testbench/project/overlay_layout.hpp"

#include <algorithm>

#include "base/tokens.hpp"
#include "platform/process.hpp"

namespace mbfl::suite {
namespace {

namespace fs = std::filesystem;

/// Enough for /var/lib/NAME and /run/user/ID. A deeper folder gets its overlay when a test fails to write there.
constexpr int searched_levels = 3;

/// Tests have no business in these, and each overlay adds to the start of every run.
bool is_system_folder(const fs::path& folder) {
  return is_among(folder.native(), "/bin /boot /dev /etc /lib /lib64 /lost+found /nix /proc /sbin /snap /sys /usr");
}

}  // namespace

OverlayLayout::OverlayLayout(fs::path project, fs::path scratch)
    : project_(std::move(project)), scratch_(std::move(scratch)) {
  if (!project_.has_relative_path()) throw SandboxError("the project is the root folder");
  add_overlay(project_);
  // The home folder comes before any that holds it, since those between may be another user's.
  const std::vector<fs::path> usual{environment_variable("HOME"), environment_variable("XDG_CACHE_HOME"), "/tmp",
                                    scratch_.parent_path(), "/dev/shm"};
  for (const fs::path& folder : usual) {
    std::error_code missing;
    const fs::path real = canonical(folder, missing);
    if (real.has_relative_path()) cover(real);
  }
  cover_writable_in("/", searched_levels);
}

std::optional<std::size_t> OverlayLayout::overlay_of(const fs::path& path) const {
  const Mount* innermost = nullptr;
  const auto depth = [](const Mount& mount) { return std::pair(mount.target.native().size(), mount.kind); };
  for (const Mount& mount : mounts_) {
    if (is_within(path, mount.target) && (innermost == nullptr || depth(mount) > depth(*innermost))) innermost = &mount;
  }
  if (innermost == nullptr || innermost->kind != Mount::Kind::overlay) return std::nullopt;
  return innermost - mounts_.data();
}

bool OverlayLayout::cover(const fs::path& folder) {
  const bool is_the_kernels = is_within(folder, "/proc") || is_within(folder, "/sys") || folder == "/dev";
  if (is_the_kernels || is_within(folder, scratch_) || overlay_of(folder) || !may_write(folder)) return false;
  add_overlay(folder);
  return true;
}

bool OverlayLayout::has_mount_within(const fs::path& folder) const {
  return std::ranges::any_of(
      host_mounts_, [&](const MountPoint& point) { return point.folder != folder && is_within(point.folder, folder); });
}

/// For a folder whose parent is.
bool OverlayLayout::is_on_local_disk(const fs::path& folder) const {
  return std::ranges::none_of(host_mounts_,
                              [&](const MountPoint& point) { return point.folder == folder && !point.is_local_disk; });
}

void OverlayLayout::add_overlay(const fs::path& folder) {
  if (has_mount_within(folder)) return add_stand_in(folder);
  mounts_.push_back({Mount::Kind::overlay, folder, folder, !is_within(folder, project_)});
}

/// The kernel refuses a layer that has mounts within it. So a folder of ours stands in, with a mount for each entry.
void OverlayLayout::add_stand_in(const fs::path& folder) {
  const bool is_the_projects = is_within(folder, project_);
  const fs::path stand_in = scratch_ / "jobs/stand-ins" / std::to_string(mounts_.size());
  make_folder(stand_in);
  mounts_.push_back({Mount::Kind::overlay, folder, stand_in, !is_the_projects});
  for (const fs::directory_entry& entry : entries_of(folder)) {
    const fs::path& path = entry.path();
    const fs::path substitute = stand_in / path.filename();
    std::error_code ignored;
    if (entry.is_symlink(ignored)) {
      copy_symlink(path, substitute, ignored);
    } else if (entry.is_regular_file(ignored) && is_the_projects) {
      copy_file(path, substitute, ignored);
    } else if (entry.is_regular_file(ignored)) {
      replace_file(substitute, "");
      mounts_.push_back({Mount::Kind::read_only, path, path, true});
    } else if (entry.is_socket(ignored)) {
      replace_file(substitute, "");
    } else if (entry.is_directory(ignored)) {
      make_folder(substitute);
      if (path == "/proc" || path == "/dev" || path == scratch_) continue;
      mounts_.push_back({Mount::Kind::read_only, path, path, true});
      // Caches lie in hidden folders.
      if (is_the_projects && may_read(path)) {
        add_overlay(path);
      } else if (path.filename().native().starts_with('.') && is_on_local_disk(path)) {
        cover(path);
      }
    }
  }
}

void OverlayLayout::cover_writable_in(const fs::path& folder, int levels) {
  for (const fs::directory_entry& entry : entries_of(folder)) {
    const fs::path& path = entry.path();
    if (is_system_folder(path) || !is_on_local_disk(path) || !is_plain_folder(entry) || overlay_of(path)) continue;
    if ((has_mount_within(path) || !cover(path)) && levels > 1) cover_writable_in(path, levels - 1);
  }
}

}  // namespace mbfl::suite
