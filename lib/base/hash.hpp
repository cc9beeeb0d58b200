// Hashes that are the same on every machine, since mutant ids and seeded choices depend on them.
#pragma once

#include <cstdint>
#include <string_view>

namespace mbfl {

/// Combines two words with the SplitMix64 finalizer.
constexpr std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
  std::uint64_t bits = (a + 1) * 0x9E3779B97F4A7C15U + b;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

/// FNV-1a, mixed.
constexpr std::uint64_t hash_text(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return mix(hash, text.size());
}

}  // namespace mbfl
