#pragma once

#include <cstddef>
#include <vector>

namespace mbfl::duktape {

/// The memory of one Duktape heap. All its state is inside it, so a copy of its bytes is a snapshot of the heap.
class Arena {
 public:
  using Snapshot = std::vector<char>;

  /// The most that one run may hold.
  static constexpr std::size_t capacity = std::size_t{128} << 20;

  Arena();
  ~Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  /// Null asks the caller to collect garbage and try again, unless the arena is `exhausted`.
  void* allocate(std::size_t size);
  void* reallocate(void* block, std::size_t size);
  void release(void* block);
  [[nodiscard]] bool exhausted() const;

  [[nodiscard]] const char* base() const { return memory_; }
  void save(Snapshot& snapshot) const;
  void restore(const Snapshot& snapshot);

 private:
  struct State;
  [[nodiscard]] State& state() const;
  void merge_free_blocks();

  char* memory_;
};

}  // namespace mbfl::duktape
