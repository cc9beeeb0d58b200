#include "history/text_diff.hpp"

#include "base/alignment.hpp"
#include "base/text_file.hpp"

namespace mbfl::history {
namespace {

/// Where the line of that index begins, or the text ends.
std::uint32_t start_of_line(std::string_view text, const Pieces& lines, std::size_t index) {
  return static_cast<std::uint32_t>(index < lines.size() ? offset_in(text, lines[index]) : text.size());
}

/// The key and its object. Empty if there is none.
std::string_view lock_entry(std::string_view text, const std::string& key) {
  const std::size_t begin = text.find('"' + key + '"');
  if (begin == std::string_view::npos) return {};
  int depth = 0;
  for (std::size_t at = begin + key.size(); at < text.size(); ++at) {
    depth += text[at] == '{' ? 1 : 0;
    if (text[at] == '}' && --depth == 0) return text.substr(begin, at + 1 - begin);
  }
  return {};
}

}  // namespace

bool is_plain_text(std::string_view bytes) {
  return bytes.size() <= max_file_bytes && bytes.find('\0') == std::string_view::npos;
}

Edits line_edits(std::string_view past, std::string_view present) {
  const Pieces past_lines = lines_of(past);
  const Pieces lines = lines_of(present);
  Edits edits;
  const auto add = [&](const Stretch& part) {
    const std::uint32_t begin = start_of_line(past, past_lines, part.first);
    edits.push_back({start_of_line(present, lines, part.other_first), start_of_line(present, lines, part.other_last),
                     std::string(past.substr(begin, start_of_line(past, past_lines, part.last) - begin))});
  };
  for (const Stretch& part : differing_stretches(past_lines, lines)) {
    if (part.size() != part.other_size()) add(part);
    for (std::size_t i = 0; part.size() == part.other_size() && i < part.size(); ++i)
      add({part.first + i, part.first + i + 1, part.other_first + i, part.other_first + i + 1});
  }
  return edits;
}

Edit lock_entry_edit(std::string_view past, std::string_view present, const std::string& key) {
  const std::string text(lock_entry(past, key));
  if (const std::string_view entry = lock_entry(present, key); !entry.empty()) {
    const auto begin = static_cast<std::uint32_t>(offset_in(present, entry));
    return {begin, static_cast<std::uint32_t>(begin + entry.size()), text};
  }
  const auto at = static_cast<std::uint32_t>(present.find('{', present.find("\"packages\"")) + 1);
  return {at, at, "\n    " + text + ","};
}

double similarity_of_texts(std::string_view one, std::string_view other) {
  const Pieces lines = lines_of(one);
  const Pieces other_lines = lines_of(other);
  std::size_t differing = 0;
  for (const Stretch& part : differing_stretches(lines, other_lines)) differing += part.size() + part.other_size();
  return 1 - static_cast<double>(differing) /
                 static_cast<double>(std::max<std::size_t>(1, lines.size() + other_lines.size()));
}

}  // namespace mbfl::history
