#include "engine/duktape/arena.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <new>

namespace mbfl::duktape {
namespace {

/// Each block begins with its size class. A free block goes on with the next of its class.
struct Block {
  std::size_t size_class;
  Block* next_free;
};

constexpr std::size_t header_size = sizeof(std::size_t);
constexpr std::size_t first_collection = std::size_t{4} << 20;
constexpr std::size_t kept_resident = std::size_t{8} << 20;

// Classes step by 8 bytes up to 256, then by four to each doubling.
constexpr std::size_t small_classes = 32;
constexpr std::size_t class_count = 128;

std::size_t class_of(std::size_t size) {
  if (size <= small_classes * 8) return (size + 7) / 8;
  const std::size_t shift = std::bit_width(size - 1) - 3;
  return small_classes + 1 + (shift - 6) * 4 + ((size - 1) >> shift) - 4;
}

std::size_t size_of(std::size_t size_class) {
  if (size_class <= small_classes) return size_class * 8;
  const std::size_t rank = size_class - small_classes - 1;
  return (5 + rank % 4) << (6 + rank / 4);
}

Block* block_of(void* payload) { return reinterpret_cast<Block*>(static_cast<char*>(payload) - header_size); }

}  // namespace

struct Arena::State {
  std::size_t used = sizeof(State);
  std::size_t collect_at = first_collection;
  bool collecting = false;
  bool exhausted = false;
  std::array<Block*, class_count> free{};
};

Arena::Arena()
    : memory_(static_cast<char*>(
          mmap(nullptr, capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  if (memory_ == MAP_FAILED) throw std::bad_alloc();
  new (memory_) State;
}

Arena::~Arena() { munmap(memory_, capacity); }

Arena::State& Arena::state() const { return *reinterpret_cast<State*>(memory_); }

bool Arena::exhausted() const { return state().exhausted; }

void* Arena::allocate(std::size_t size) {
  State& heap = state();
  const std::size_t size_class = class_of(std::clamp(size, header_size, capacity));
  Block* block = heap.free[size_class];
  if (block != nullptr) {
    heap.free[size_class] = block->next_free;
  } else {
    const std::size_t end = heap.used + header_size + size_of(size_class);
    if (end > heap.collect_at) {
      if (!heap.collecting) {
        heap.collecting = true;
        return nullptr;
      }
      heap.exhausted = end > capacity;
      if (heap.exhausted) return nullptr;
    }
    block = reinterpret_cast<Block*>(memory_ + heap.used);
    block->size_class = size_class;
    heap.used = end;
  }
  if (heap.collecting) {
    // Collections thin out as a run goes on, whether or not they free much.
    heap.collect_at = std::min(capacity, std::max(heap.used, heap.collect_at) / 8 * 9 + first_collection / 4);
    heap.collecting = false;
  }
  return &block->next_free;
}

void* Arena::reallocate(void* block, std::size_t size) {
  if (block == nullptr) return allocate(size);
  const std::size_t held = size_of(block_of(block)->size_class);
  if (size <= held) return block;
  void* moved = allocate(size);
  if (moved == nullptr) return nullptr;
  std::memcpy(moved, block, held);
  release(block);
  return moved;
}

void Arena::release(void* block) {
  if (block == nullptr) return;
  Block* freed = block_of(block);
  freed->next_free = state().free[freed->size_class];
  state().free[freed->size_class] = freed;
}

void Arena::save(Snapshot& snapshot) const { snapshot.assign(memory_, memory_ + state().used); }

void Arena::restore(const Snapshot& snapshot) {
  if (state().used > kept_resident) madvise(memory_ + kept_resident, capacity - kept_resident, MADV_DONTNEED);
  std::memcpy(memory_, snapshot.data(), snapshot.size());
}

}  // namespace mbfl::duktape
