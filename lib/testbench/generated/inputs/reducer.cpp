#include "testbench/generated/inputs/reducer.hpp"

#include <cmath>
#include <deque>
#include <unordered_set>

#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/tokens.hpp"

namespace mbfl {
namespace {

class Reducer {
 public:
  Reducer(Value input, const ReductionStyle& style, const std::function<Attempt(const Value&)>& judge)
      : input_(std::move(input)), style_(style), judge_(judge), attempts_left_(style.max_attempts) {}

  Value run() {
    do {
      progressed_ = false;
      // Shrinking a value moves only what is inside it, and that is queued afterwards.
      for (std::deque<Value*> queue{&input_}; !queue.empty() && attempts_left_ > 0; queue.pop_front()) {
        shrink(*queue.front());
        for (Value& item : queue.front()->items) queue.push_back(&item);
      }
    } while (progressed_ && attempts_left_ > 0);
    return std::move(input_);
  }

 private:
  /// Keeps `candidate` in `place` if the input still fails with it.
  bool attempt(Value& place, Value candidate) {
    if (attempts_left_ <= 0) return false;
    std::swap(place, candidate);
    const bool is_new = asked_.insert(hash_text(to_json(input_))).second;
    attempts_left_ -= is_new ? 1 : 0;
    const Attempt answer = is_new ? judge_(input_) : Attempt::passes;
    if (answer == Attempt::enough) attempts_left_ = 0;
    const bool kept = answer == Attempt::fails;
    if (!kept) std::swap(place, candidate);
    progressed_ |= kept;
    return kept;
  }

  /// Offers runs of parts to `drop(first, count)`, from halves down to single parts. `count` tells how many are left.
  template <typename Count, typename Drop>
  void drop_runs(const Count& count, const Drop& drop) {
    for (std::size_t run = (count() + 1) / 2; run > 0 && attempts_left_ > 0;
         run = run > 1 ? (std::min(run, count()) + 1) / 2 : 0) {
      for (std::size_t kept = 0; kept < count() && attempts_left_ > 0;) {
        const std::size_t length = std::min(run, count() - kept);
        if (!drop(style_.backwards ? count() - kept - length : kept, length)) kept += length;
      }
    }
  }

  void shrink(Value& value) {
    if (value.is_container()) shrink_container(value);
    if (value.type == Type::string) shrink_text(value);
    if (value.type == Type::number && style_.exhaustive) shrink_number(value);
  }

  void shrink_container(Value& container) {
    const auto drop = [&](std::size_t first, std::size_t count) {
      Value smaller = container;
      smaller.erase(first, count);
      return attempt(container, std::move(smaller));
    };
    if (&container == &input_) {
      while (!container.items.empty() && drop(container.items.size() - 1, 1)) {
      }
      return;
    }
    drop_runs([&] { return container.items.size(); }, drop);
    // In a tree, a branch may do for the whole.
    for (std::size_t i = 0; i < container.items.size(); ++i) {
      if (container.items[i].type == container.type && attempt(container, container.items[i])) break;
    }
  }

  bool cut(Value& text, std::string_view from, std::string_view to, std::string_view replacement = {}) {
    const std::size_t begin = offset_in(text.text, from);
    return attempt(text, Value::string(std::string(text.text).replace(
                             begin, offset_in(text.text, to) + to.size() - begin, replacement)));
  }

  void drop_pieces(Value& text, Pieces (*split)(std::string_view)) {
    Pieces pieces = split(text.text);
    drop_runs([&] { return pieces.size(); },
              [&](std::size_t first, std::size_t count) {
                const bool dropped = cut(text, pieces[first], pieces[first + count - 1]);
                pieces = split(text.text);
                return dropped;
              });
  }

  /// Drops, empties or unwraps each pair of brackets, then drops clauses inside it.
  void shrink_groups(Value& text) {
    const auto group = [&](std::size_t i) { return bracket_groups_of(text.text).at(i); };
    const auto inside = [&](std::size_t i) { return group(i).substr(1, group(i).size() - 2); };
    for (std::size_t i = 0; attempts_left_ > 0 && i < bracket_groups_of(text.text).size(); ++i) {
      if (cut(text, group(i), group(i)) || cut(text, group(i), group(i), inside(i))) {
        --i;
        continue;
      }
      for (std::size_t k = 0;
           i < bracket_groups_of(text.text).size() && k < clauses_of(inside(i)).size() && attempts_left_ > 0;) {
        const std::string_view clause = clauses_of(inside(i))[k];
        if (!cut(text, clause, clause)) ++k;
      }
    }
  }

  /// Runs that start anywhere, such as an operator and its operand.
  void drop_token_windows(Value& text) {
    // Each window takes a run, which is too many for a long text.
    constexpr std::size_t max_tokens = 80;
    for (const std::size_t width : {4, 3, 2}) {
      for (std::size_t i = 0; attempts_left_ > 0;) {
        const Pieces tokens = tokens_of(text.text);
        if (i + width > tokens.size() || tokens.size() > max_tokens) break;
        if (!cut(text, tokens[i], tokens[i + width - 1])) ++i;
      }
    }
  }

  void shrink_text(Value& text) {
    // A shorter text is likely a name, and cutting it saves nothing.
    constexpr std::size_t longest_name = 14;
    if (text.text.size() <= longest_name && !style_.exhaustive) return;
    drop_pieces(text, lines_of);
    drop_pieces(text, clauses_of);
    shrink_groups(text);
    drop_pieces(text, tokens_of);
    drop_token_windows(text);
    if (style_.exhaustive || tokens_of(text.text).size() * longest_name < text.text.size())
      drop_pieces(text, characters_of);
  }

  void shrink_number(Value& value) {
    for (bool smaller = true; smaller;) {
      const double number = value.number;
      smaller = false;
      for (const double other :
           {0.0, 1.0, std::trunc(number), std::trunc(number / 2), number - std::copysign(1, number)}) {
        const bool is_simpler = other == std::trunc(other) && std::abs(other) < std::abs(number);
        smaller = smaller || (is_simpler && attempt(value, Value::from_number(other + 0.0)));
      }
    }
  }

  Value input_;
  const ReductionStyle& style_;
  const std::function<Attempt(const Value&)>& judge_;
  std::unordered_set<std::uint64_t> asked_;
  int attempts_left_;
  bool progressed_ = false;
};

}  // namespace

Value reduce_input(Value input, const ReductionStyle& style, const std::function<Attempt(const Value&)>& judge) {
  return Reducer(std::move(input), style, judge).run();
}

}  // namespace mbfl
