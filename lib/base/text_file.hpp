#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

namespace mbfl {

/// No source or input file may be larger.
inline constexpr std::size_t max_file_bytes = std::size_t{4} << 20;

enum class Encoding { utf8, utf8_with_bom, other };

struct DecodedText {
  std::string text;  ///< UTF-8, without a byte order mark.
  Encoding encoding = Encoding::utf8;
};

/// Decodes UTF-8 or UTF-16, with or without a byte order mark. As in Node.js, a malformed byte becomes U+FFFD.
/// Throws `Error`, calling the text `name`, if it is too large or binary.
DecodedText decode_text(std::string bytes, const std::string& name, std::size_t limit = max_file_bytes);

/// For data, which no runtime reads loosely too: a malformed byte is also an `Error`.
std::string decode_exactly(const std::string& bytes, const std::string& name, std::size_t limit = max_file_bytes);

/// Throws `Error` if the file is unreadable. Reads only enough of an oversized file for `decode_text` to refuse it.
std::string read_file(const std::filesystem::path& path, std::size_t limit = max_file_bytes);
std::string read_stream(std::istream& file, const std::string& name, std::size_t limit = max_file_bytes);

/// Absolute, and with no link in the part that exists.
std::filesystem::path real_path(const std::filesystem::path& path);

/// The 1-based line of the byte at `offset`.
int line_at(std::string_view text, std::size_t offset);

}  // namespace mbfl
