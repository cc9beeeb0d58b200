#pragma once

#include <optional>

#include "platform/files.hpp"
#include "platform/sandbox.hpp"

namespace mbfl::suite {

/// Which of the host's folders a sandbox covers with overlays. The rest stays read-only.
class OverlayLayout {
 public:
  /// Covers the project, the home and temporary folders, and what else the user may write to near the root.
  /// `scratch` is our own temporary folder.
  OverlayLayout(std::filesystem::path project, std::filesystem::path scratch);

  /// In no order, and without layers. Later ones are only added, so an index names an overlay for good.
  [[nodiscard]] const std::vector<Mount>& mounts() const { return mounts_; }
  /// The index of the overlay that takes writes to `path`, if one does.
  [[nodiscard]] std::optional<std::size_t> overlay_of(const std::filesystem::path& path) const;
  /// False if it is covered already, or cannot be.
  bool cover(const std::filesystem::path& folder);

 private:
  [[nodiscard]] bool has_mount_within(const std::filesystem::path& folder) const;
  [[nodiscard]] bool is_on_local_disk(const std::filesystem::path& folder) const;
  void add_overlay(const std::filesystem::path& folder);
  void add_stand_in(const std::filesystem::path& folder);
  void cover_writable_in(const std::filesystem::path& folder, int levels);

  std::filesystem::path project_;
  std::filesystem::path scratch_;
  std::vector<MountPoint> host_mounts_ = mount_points();
  std::vector<Mount> mounts_;
};

}  // namespace mbfl::suite
