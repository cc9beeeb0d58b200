#include "testbench/generated/inputs/grammar/earley.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "base/hash.hpp"
#include "base/unicode.hpp"

namespace mbfl {
namespace {

/// An ambiguous grammar must not use up the memory.
constexpr std::size_t max_items = 4'000'000;

/// An alternative, matched from `origin` up to `dot`. It keeps the first way in which it came about, which uses only
/// earlier items, so no tree has a cycle.
struct Item {
  int alternative;
  int dot;
  int origin;
  int previous = -1;  ///< The item with one symbol less.
  int child = -1;     ///< If that symbol is a rule, the finished item for it.
};

struct Column {
  std::vector<int> items;
  std::unordered_set<std::uint64_t> known;
  std::map<int, std::vector<int>> waiting;  ///< By the rule that comes next.
  std::map<int, int> empty;                 ///< A finished item for each rule that matches nothing here.
};

class Earley {
 public:
  Earley(const Rules& rules, std::string_view text, bool may_omit_blanks)
      : rules_(rules), text_(text), may_omit_blanks_(may_omit_blanks), columns_(text.size() + 1) {}

  Parse run() {
    predict(0, 0);
    for (int at = 0; at < std::ssize(columns_); ++at) {
      for (std::size_t i = 0; i < columns_[at].items.size(); ++i) {
        if (steps_ > max_parser_steps || items_.size() > max_items) return {{}, 0, {}, true};
        step(columns_[at].items[i], at);
      }
      columns_[at].known = {};
    }
    for (const int index : columns_.back().items) {
      if (next_symbol(items_[index]) == nullptr && items_[index].origin == 0 && rule_of(items_[index]) == 0)
        return {tree_of(index), 0, {}};
    }
    return {{}, farthest_, {expected_.begin(), expected_.end()}};
  }

 private:
  [[nodiscard]] int rule_of(const Item& item) const { return rules_.alternatives()[item.alternative].rule; }

  [[nodiscard]] const Symbol* next_symbol(const Item& item) const {
    const auto& symbols = rules_.alternatives()[item.alternative].symbols;
    return item.dot < std::ssize(symbols) ? &symbols[item.dot] : nullptr;
  }

  void add(const Item& item, std::size_t at) {
    ++steps_;
    if (!columns_[at].known.insert(mix(mix(item.alternative, item.dot), item.origin)).second) return;
    columns_[at].items.push_back(static_cast<int>(items_.size()));
    items_.push_back(item);
  }

  void advance(int index, int child, std::size_t at) {
    add({items_[index].alternative, items_[index].dot + 1, items_[index].origin, index, child}, at);
  }

  void predict(int rule, int at) {
    for (const int alternative : rules_.rules()[rule].alternatives) add({alternative, 0, at}, at);
  }

  void step(int index, int at) {
    const Item item = items_[index];
    const Symbol* symbol = next_symbol(item);
    Column& column = columns_[at];
    note_reach(at, {});
    if (symbol == nullptr) {
      if (item.origin == at) column.empty.emplace(rule_of(item), index);
      for (const int parent : columns_[item.origin].waiting[rule_of(item)]) advance(parent, index, at);
    } else if (symbol->rule < 0) {
      scan(index, symbol->text, at);
    } else {
      if (column.waiting[symbol->rule].empty()) predict(symbol->rule, at);
      column.waiting[symbol->rule].push_back(index);
      if (column.empty.contains(symbol->rule)) advance(index, column.empty[symbol->rule], at);
    }
  }

  void scan(int index, std::string_view wanted, std::size_t at) {
    for (; !wanted.empty(); wanted.remove_prefix(1)) {
      if (at < text_.size() && text_[at] == wanted.front()) {
        ++at;
      } else if (!may_omit_blanks_ || !is_space(wanted.front())) {
        return is_continuation_byte(wanted.front()) ? void() : note_reach(at, wanted);
      }
    }
    advance(index, -1, at);
  }

  void note_reach(std::size_t at, std::string_view wanted) {
    if (at > farthest_) expected_.clear();
    farthest_ = std::max(farthest_, at);
    if (at == farthest_ && !wanted.empty()) expected_.insert(wanted);
  }

  [[nodiscard]] Derivation tree_of(int root) const {
    Derivation derivation;
    for (std::vector<int> open{root}; !open.empty();) {
      int index = open.back();
      open.pop_back();
      derivation.push_back(items_[index].alternative);
      for (; index >= 0; index = items_[index].previous) {
        if (items_[index].child >= 0) open.push_back(items_[index].child);
      }
    }
    return derivation;
  }

  const Rules& rules_;
  std::string_view text_;
  bool may_omit_blanks_;
  std::vector<Column> columns_;
  std::vector<Item> items_;
  std::size_t steps_ = 0;
  std::size_t farthest_ = 0;
  std::set<std::string_view> expected_;
};

}  // namespace

Parse parse_text(const Rules& rules, std::string_view text, bool may_omit_blanks) {
  // The parser keeps items for each byte, so a longer text is not begun.
  constexpr std::size_t longest_text = 100'000;
  return text.size() > longest_text ? Parse{{}, 0, {}, true} : Earley(rules, text, may_omit_blanks).run();
}

}  // namespace mbfl
