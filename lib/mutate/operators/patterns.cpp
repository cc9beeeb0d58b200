// A mistake in a regular expression. The parser does not check patterns, so one may end anywhere.
#include <fmt/format.h>

#include <array>
#include <cctype>

#include "base/unicode.hpp"
#include "mutate/operators.hpp"

namespace mbfl {
namespace {

/// One thing that a pattern matches, such as `a`, `\d`, `[a-z]` or a group, and how often.
struct Atom {
  std::string_view text;
  std::string_view quantifier;

  [[nodiscard]] std::string_view whole() const { return {text.data(), text.size() + quantifier.size()}; }
  [[nodiscard]] bool is_assertion() const {
    return text == "^" || text == "$" || text == "\\b" || text == "\\B" || text.starts_with("(?=") ||
           text.starts_with("(?!") || text.starts_with("(?<=") || text.starts_with("(?<!");
  }
};

/// The length of the character or escape that `text` starts with.
std::size_t character_length(std::string_view text) {
  if (text.size() > 2 && text.front() == '\\') {
    if (std::string_view("pPu").find(text[1]) != std::string_view::npos && text[2] == '{')
      return std::min(text.find('}'), text.size() - 1) + 1;
    if (text[1] == 'k' && text[2] == '<') return std::min(text.find('>'), text.size() - 1) + 1;
    if (text[1] == 'u' || text[1] == 'x') return std::min<std::size_t>(text[1] == 'u' ? 6 : 4, text.size());
  }
  std::size_t length = std::min<std::size_t>(text.front() == '\\' ? 2 : 1, text.size());
  while (length < text.size() && is_continuation_byte(text[length])) ++length;
  return length;
}

std::size_t atom_length(std::string_view text) {
  if (text.front() != '[' && text.front() != '(') return character_length(text);
  const bool is_class = text.front() == '[';
  std::size_t at = 1;
  while (at < text.size() && text[at] != (is_class ? ']' : ')'))
    at += is_class ? character_length(text.substr(at)) : atom_length(text.substr(at));
  return std::min(at + 1, text.size());
}

std::size_t quantifier_length(std::string_view text) {
  const bool is_count = text.size() > 2 && text.front() == '{' && is_digit(text[1]);
  const std::size_t length = is_count ? text.find('}') + 1 : text.find_first_of("*+?") == 0 ? 1 : 0;
  return length + (length > 0 && text.substr(length).starts_with('?') ? 1 : 0);
}

std::string_view inside_of_group(std::string_view group) {
  std::size_t start = 1;
  if (group[1] == '?') start = group[2] != '<' ? 3 : group.find_first_of("=!>", 3) + 1;
  return start < group.size() ? group.substr(start, group.size() - start - 1) : std::string_view();
}

std::string_view pattern_of(const Node& regex) { return regex.text.substr(1, regex.text.rfind('/') - 1); }

/// Proposes the literal with one piece of it replaced.
class Editor {
 public:
  Editor(const Node& regex, Proposals& out) : regex_(regex), out_(out) {}

  void operator()(std::string_view piece, std::string_view text, double cost = 0) const {
    std::string literal = std::string(regex_.text).replace(piece.data() - regex_.text.data(), piece.size(), text);
    if (!literal.starts_with("//") && !literal.starts_with("/*")) out_.respell(regex_.text, literal, cost);
  }

  /// Calls `visit` with each atom of `pattern` and of the groups in it. A `|` is an atom too.
  template <typename Visit>
  static void each_atom(std::string_view pattern, const Visit& visit, int depth = 0) {
    // It bounds the recursion.
    constexpr int deepest = 12;
    while (!pattern.empty()) {
      const std::string_view text = pattern.substr(0, atom_length(pattern));
      const Atom atom{text, pattern.substr(text.size(), quantifier_length(pattern.substr(text.size())))};
      pattern.remove_prefix(atom.whole().size());
      visit(atom);
      if (text.size() > 2 && text.front() == '(' && depth < deepest) each_atom(inside_of_group(text), visit, depth + 1);
    }
  }

 private:
  const Node& regex_;
  Proposals& out_;
};

bool is_editable(const Node& node) {
  // Each mutant copies the whole pattern, and a longer one has too many.
  constexpr std::size_t longest = 500;
  return node.is(Kind::regex) && node.text.size() <= longest;
}

void flags(const Node& node, Proposals& out) {
  if (!is_editable(node)) return;
  const Editor edit(node, out);
  const std::string_view present = node.text.substr(node.text.rfind('/') + 1);
  for (const std::string_view flag : {"g", "i", "m", "s"}) {
    const auto at = present.find(flag);
    if (at != std::string_view::npos) edit(present.substr(at, 1), "", rarer::somewhat);
    if (at == std::string_view::npos && (flag != "s" || out.stock().is_modern)) edit(present.substr(0, 0), flag);
  }
}

void anchors(const Node& node, Proposals& out) {
  if (!is_editable(node)) return;
  const Editor edit(node, out);
  const std::string_view pattern = pattern_of(node);
  const std::string_view start = pattern.starts_with('^') ? "" : "^";
  const std::string_view end = pattern.ends_with('$') ? "" : "$";
  edit(pattern.substr(0, 0), start);
  edit(pattern.substr(pattern.size()), end);
  edit(pattern,
       fmt::format(fmt::runtime(pattern.find('|') != std::string_view::npos ? "^(?:{1})$" : "{0}{1}{2}"), start,
                   pattern, end),
       rarer::somewhat);
  edit(pattern.substr(0, 0), "\\b", rarer::clearly);
  edit(pattern.substr(pattern.size()), "\\b", rarer::clearly);
  Editor::each_atom(pattern, [&](const Atom& atom) {
    if (atom.is_assertion()) edit(atom.whole(), "", rarer::somewhat);
  });
}

void quantifiers(const Node& node, Proposals& out) {
  if (!is_editable(node)) return;
  const Editor edit(node, out);
  Editor::each_atom(pattern_of(node), [&](const Atom& atom) {
    if (atom.is_assertion() || atom.text == "|") return;
    const std::string_view old = atom.quantifier;
    for (const char* other : {"", "?", "*", "+"}) edit(old, other, old.empty() ? rarer::clearly : 0);
    if (old.empty()) return;
    const bool is_lazy = old.size() > 1 && old.ends_with('?');
    edit(old, is_lazy ? std::string(old.substr(0, old.size() - 1)) : std::string(old) + "?", rarer::somewhat);
    // A count moves only outwards, or else it might pass the other.
    const auto last = old.find_last_of("0123456789");
    if (last == std::string_view::npos) return;
    const bool is_range = old.find(',') < last;
    if (old[last] < '9') edit(old.substr(last, 1), std::string(1, old[last] + 1));
    if (old[last] > '0' && !is_range) edit(old.substr(last, 1), std::string(1, old[last] - 1));
    if (is_range && old[1] > '0' && old[2] == ',') edit(old.substr(1, 1), std::string(1, old[1] - 1));
    if (is_range && old[2] == ',' && last == 3 && old[1] < old[3]) edit(old.substr(3, 1), std::string(1, old[3] - 1));
  });
}

constexpr std::array usual_members = {"\\d", "\\s",  "a-z", "A-Z", "_",   ".",   "\\-", "+",
                                      "\\/", "\\\\", "'",   "\"",  "\\n", "\\r", ":",   ","};

/// Those of the wrong or missing output that are no letters or digits of ASCII, as members of a class.
std::vector<std::string> members_from(const Hints& hints) {
  // Each is tried in every class.
  constexpr std::size_t most = 6;
  std::vector<std::string> members;
  for (const auto& [wrong, right] : hints.corrections) {
    const std::string both = wrong + right;
    for (const std::string_view character : characters_of(both)) {
      const bool is_special = std::string_view("^-]\\/").find(character) != std::string_view::npos;
      const std::string member = std::string(is_special ? "\\" : "").append(character);
      const bool is_telling = !is_ascii(character) || std::ispunct(character.front()) != 0;
      if (is_telling && members.size() < most && std::ranges::count(members, member) == 0) members.push_back(member);
    }
  }
  return members;
}

void change_class(std::string_view members, const Hints& hints, const Editor& edit) {
  const bool is_negated = members.starts_with('^');
  edit(members.substr(0, is_negated ? 1 : 0), is_negated ? "" : "^", rarer::clearly);
  members.remove_prefix(is_negated ? 1 : 0);
  // A hyphen at the start would make a range with what is put before it.
  const std::string_view room = members.substr(members.starts_with('-') ? members.size() : 0, 0);
  for (const char* more : usual_members) edit(room, more, rarer::by_half);
  for (const std::string& more : members_from(hints)) edit(room, more, rarer::by_half);
  while (!members.empty()) {
    std::size_t length = character_length(members);
    if (length + 1 < members.size() && members[length] == '-')
      length += 1 + character_length(members.substr(length + 1));
    edit(members.substr(0, length), "");
    if (members.starts_with("1-9") || members.starts_with("0-9"))
      edit(members.substr(0, 1), members.front() == '0' ? "1" : "0");
    members.remove_prefix(length);
  }
}

void atoms(const Node& node, Proposals& out) {
  if (!is_editable(node)) return;
  const Editor edit(node, out);
  Editor::each_atom(pattern_of(node), [&](const Atom& atom) {
    const std::string_view text = atom.text;
    if (atom.is_assertion() || text == "|") return;
    if (text.front() != '(' || text.starts_with("(?:")) edit(atom.whole(), "", rarer::somewhat);
    if (text.front() == '[' && text.size() > 2)
      change_class(text.substr(1, text.size() - 2), out.ingredients().hints(), edit);
    if (text == ".") edit(text, "[\\s\\S]");
    if (text == " ") edit(text, "\\s");
    for_each_sibling(text, {R"(\d \w \s \S \D \W .)", R"(. \.)", R"(\n \r?\n)"},
                     [&](std::string_view other) { edit(text, other); });
    if (text != "\\d" && text != "\\w" && text != "\\s") return;
    for (const char* more : usual_members) edit(text, fmt::format("[{}{}]", text, more), rarer::clearly);
  });
}

constexpr std::array pattern_table = {
    Operator{"regex-flag", Tier::classic, 2.0, flags},
    Operator{"regex-anchor", Tier::classic, 2.2, anchors},
    Operator{"regex-quantifier", Tier::likely, 2.0, quantifiers},
    Operator{"regex-atom", Tier::likely, 2.2, atoms},
};

}  // namespace

Operators pattern_operators() { return pattern_table; }

}  // namespace mbfl
