#include "history/digests.hpp"

#include "base/hash.hpp"
#include "syntax/lexer.hpp"
#include "syntax/literal.hpp"
#include "syntax/source_file.hpp"

namespace mbfl::history {
namespace {

/// What it means just the same as.
const Node& core_of(const Node& node) {
  if (node.only_wraps()) return core_of(node.bare());
  const bool may_be_bare = (node.is(Kind::block) && is_branch_body(node)) ||
                           (node.is(Kind::parameters) && node.parent->is(Kind::arrow_function));
  if (!may_be_bare) return node;
  const Nodes parts = parts_of(node);
  return parts.size() == 1 ? core_of(*parts.front()) : node;
}

std::uint64_t add_lexemes(std::uint64_t hash, const SourceFile& file, std::uint32_t begin, std::uint32_t end) {
  for (const std::string_view lexeme : lexemes_of(file.without_types().substr(begin, end - begin))) {
    if (!is_among(lexeme, "; , ( ) { }")) hash = mix(hash, hash_text(lexeme));
  }
  return hash;
}

}  // namespace

Nodes parts_of(const Node& node) {
  Nodes parts = node.children;
  std::erase_if(parts, [](const Node* child) {
    return child->is(Kind::type_declaration) || (child->is(Kind::empty_statement) && !is_branch_body(*child));
  });
  return parts;
}

bool is_branch_body(const Node& node) {
  if (node.parent == nullptr) return false;
  return node.parent->is(Kind::if_statement) ? node.role != Role::condition
                                             : node.parent->is_loop() && node.role == Role::body;
}

std::uint64_t hash_of_text(const SourceFile& file, std::uint32_t begin, std::uint32_t end) {
  return add_lexemes(0, file, begin, end);
}

std::uint64_t Digests::label_of(const Node& node) {
  const auto [entry, is_new] = labels_.try_emplace(&node, static_cast<std::uint64_t>(node.kind));
  std::uint64_t& label = entry->second;
  if (!is_new) return label;
  if (node.is(Kind::string)) return label = mix(label, hash_text(string_value(node)));
  if (node.is(Kind::regex, Kind::template_text)) return label = mix(label, hash_text(node.text));
  std::uint32_t at = node.begin;
  for (const Node* child : node.children) {
    label = add_lexemes(label, *node.file, at, std::max(at, child->begin));
    at = child->end;
  }
  return label = add_lexemes(label, *node.file, at, std::max(at, node.end));
}

std::uint64_t Digests::hash_of(const Node& node) {
  const Node& core = core_of(node);
  if (const auto known = hashes_.find(&core); known != hashes_.end()) return known->second;
  std::uint64_t hash = label_of(core);
  for (const Node* part : parts_of(core)) hash = mix(mix(hash, static_cast<std::uint64_t>(part->role)), hash_of(*part));
  return hashes_[&core] = hash;
}

const std::vector<std::uint64_t>& Digests::labels_in(const Node& node) {
  const auto [entry, is_new] = contents_.try_emplace(&node);
  if (!is_new) return entry->second;
  std::vector<std::uint64_t>& labels = entry->second;
  walk(node, [&](const Node& inner) {
    if (&core_of(inner) == &inner) labels.push_back(label_of(inner));
  });
  std::ranges::sort(labels);
  return labels;
}

double Digests::similarity(const Node& one, const Node& other) {
  std::vector<std::uint64_t> common;
  std::ranges::set_intersection(labels_in(one), labels_in(other), std::back_inserter(common));
  return 2.0 * static_cast<double>(common.size()) / static_cast<double>(size_of(one) + size_of(other));
}

}  // namespace mbfl::history
