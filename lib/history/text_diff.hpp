// Differences in files that are no code to us.
#pragma once

#include "syntax/edit.hpp"

namespace mbfl::history {

/// Whether the bytes are worth comparing by lines.
bool is_plain_text(std::string_view bytes);

/// The edits of whole lines that turn `present` back into `past`.
Edits line_edits(std::string_view past, std::string_view present);

/// The edit that gives one of npm's lock files its past entry of that key.
Edit lock_entry_edit(std::string_view past, std::string_view present, const std::string& key);

/// From 0 to 1: the share of their lines that two texts have in common.
double similarity_of_texts(std::string_view one, std::string_view other);

}  // namespace mbfl::history
