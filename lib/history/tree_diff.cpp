#include "history/tree_diff.hpp"

#include <cmath>

#include "base/alignment.hpp"
#include "syntax/source_file.hpp"

namespace mbfl::history {
namespace {

/// Items of a list that have less in common are not taken for two versions of one.
constexpr double min_similarity_of_items = 0.5;
/// An expression that has kept less is undone as a whole.
constexpr double min_similarity_of_expressions = 0.3;
/// In longer lists, only what lies between equal items is weighed.
constexpr std::size_t max_compared_items = 10'000;

bool holds_lines(const Node& node) { return node.is_statement_list() || node.is(Kind::class_body, Kind::switch_body); }

bool holds_commas(const Node& node) {
  const bool is_bracketed = node.is(Kind::pattern, Kind::other) && node.text.find_first_of("{[") == 0 &&
                            (node.children.empty() || node.children.front()->begin > node.begin);
  return is_bracketed ||
         node.is(Kind::object, Kind::array, Kind::arguments, Kind::parameters, Kind::declaration, Kind::sequence);
}

/// What a declaration, a property or a method is called. Empty for anything else.
std::string_view item_name(const Node& item) {
  const Node* name = item.find(item.is(Kind::pair) ? Role::key : Role::name);
  return name != nullptr ? name->text : "";
}

/// A line break as the file has them, and the indentation of the node's line.
std::string break_before(const Node& node) {
  const std::string_view line = node.file->lines(node.line, node.line);
  const bool has_returns = node.file->text().find("\r\n") != std::string_view::npos;
  return (has_returns ? "\r\n" : "\n") + std::string(line.substr(0, line.find_first_not_of(" \t")));
}

class TreeDiff {
 public:
  explicit TreeDiff(Digests& digests) : digests_(digests) {}

  void compare(const Node& past, const Node& present) {
    if (digests_.hash_of(past) == digests_.hash_of(present)) return;
    if (!compare_parts(past, present)) replace(past, present);
  }

  std::vector<Difference> found;

 private:
  void replace(const Node& past, const Node& present) {
    found.push_back({Edit::replacing(present, std::string(past.text)), &present, &past, &present});
  }

  /// False, with nothing found, if the two have too little in common.
  bool compare_parts(const Node& whole_past, const Node& whole_present) {
    const Node& past = whole_past.bare();
    const Node& present = whole_present.bare();
    if (is_branch_body(present) && present.is(Kind::block) && !past.is(Kind::block))
      return compare_lists({&past}, parts_of(present), present);
    if (is_branch_body(present) && past.is(Kind::block) && !present.is(Kind::block) && parts_of(past).size() == 1 &&
        !present.is(Kind::if_statement))
      return compare_parts(*parts_of(past).front(), present);
    if (past.kind != present.kind) return compare_functions(past, present);
    if (holds_lines(present) || (holds_commas(present) && holds_commas(past))) return compare_containers(past, present);
    if (present.children.empty() || holds(past, present) || holds(present, past)) return false;
    if (present.is_expression() && digests_.similarity(past, present) < min_similarity_of_expressions) return false;
    if (present.is(Kind::if_statement)) return compare_ifs(past, present);
    if (!std::ranges::equal(past.children, present.children, {}, &Node::role, &Node::role))
      return compare_functions(past, present);
    // Another operator may need the parentheses that one of them lacks.
    const bool has_same_parentheses =
        whole_past.only_wraps() == whole_present.only_wraps() &&
        std::ranges::equal(past.children, present.children, {}, &Node::only_wraps, &Node::only_wraps);
    return (past.op == present.op || has_same_parentheses) && compare_in_step(past, present);
  }

  bool holds(const Node& outer, const Node& inner) {
    return any_node(outer, [&](const Node& node) {
      return node.kind == inner.kind && digests_.hash_of(node) == digests_.hash_of(inner);
    });
  }

  /// Child by child, and the text between the children.
  bool compare_in_step(const Node& past, const Node& present) {
    const auto gap_before = [](const Node& node, std::size_t child) {
      const std::uint32_t begin = child == 0 ? node.begin : node.children[child - 1]->end;
      return std::pair(begin, std::max(begin, child < node.children.size() ? node.children[child]->begin : node.end));
    };
    std::vector<Difference> gaps;
    for (std::size_t i = 0; i <= present.children.size(); ++i) {
      const auto [past_begin, past_end] = gap_before(past, i);
      const auto [begin, end] = gap_before(present, i);
      if (hash_of_text(*past.file, past_begin, past_end) != hash_of_text(*present.file, begin, end))
        gaps.push_back(
            {{begin, end, std::string(past.file->text().substr(past_begin, past_end - past_begin))}, &present});
    }
    // As in `++i` and `i++`, two would only make sense together.
    if (gaps.size() > 1) return false;
    std::ranges::move(gaps, std::back_inserter(found));
    for (std::size_t i = 0; i < present.children.size(); ++i) compare(*past.children[i], *present.children[i]);
    return true;
  }

  /// Such as a function expression and the arrow function that it has become.
  bool compare_functions(const Node& past, const Node& present) {
    const auto fits = [](const Node& node) {
      return node.is_function() && node.is_expression() && node[Role::body].is(Kind::block);
    };
    if (!fits(past) || !fits(present)) return false;
    const std::string head(past.text.substr(0, past[Role::body].begin - past.begin));
    found.push_back({{present.begin, present[Role::body].begin, head},
                     &present,
                     &past[Role::parameters],
                     &present[Role::parameters]});
    compare(past[Role::body], present[Role::body]);
    return true;
  }

  bool compare_ifs(const Node& past, const Node& present) {
    const Node* past_else = past.find(Role::alternative);
    const Node* present_else = present.find(Role::alternative);
    const Node& then = present[Role::consequence];
    compare(past[Role::condition], present[Role::condition]);
    compare(past[Role::consequence], then);
    if (past_else != nullptr && present_else != nullptr) {
      compare(*past_else, *present_else);
    } else if (past_else != nullptr) {
      const std::string space = then.is(Kind::block) ? " " : break_before(present);
      found.push_back({{then.end, then.end, space + "else " + std::string(past_else->text)}, &present, past_else});
    } else if (present_else != nullptr) {
      found.push_back({{then.end, present.end, ""}, present_else, nullptr, present_else});
    }
    return true;
  }

  bool compare_containers(const Node& past, const Node& present) {
    Nodes past_items = parts_of(past);
    Nodes items = parts_of(present);
    const bool has_other_label = digests_.label_of(past) != digests_.label_of(present);
    const bool has_other_keyword = present.is(Kind::declaration) && present.text.starts_with(present.keyword) &&
                                   past.keyword != present.keyword && !past.keyword.empty();
    if (has_other_label && !has_other_keyword) return false;
    if (present.is(Kind::switch_case) && present.find(Role::value) != nullptr) {
      compare(past[Role::value], present[Role::value]);
      past_items.erase(past_items.begin());
      items.erase(items.begin());
    }
    if (!compare_lists(past_items, items, present)) return false;
    const auto keyword_end = static_cast<std::uint32_t>(present.begin + present.keyword.size());
    if (has_other_keyword) found.push_back({{present.begin, keyword_end, std::string(past.keyword)}, &present});
    return true;
  }

  double weight_of_pair(const Node& past, const Node& present) {
    if (past.bare().kind != present.bare().kind) return 0;
    const bool has_same_name = !item_name(past).empty() && item_name(past) == item_name(present);
    const double similarity = digests_.similarity(past, present) + (has_same_name ? min_similarity_of_items : 0);
    // A long item that has changed a little outweighs a short one that is the same.
    const double size = std::sqrt(static_cast<double>(std::min(digests_.size_of(past), digests_.size_of(present))));
    return similarity < min_similarity_of_items ? 0 : similarity * similarity * size;
  }

  std::vector<IndexPair> pair_items(const Nodes& past, const Nodes& present, bool has_commas) {
    const Stretch whole{0, past.size(), 0, present.size()};
    const auto hashes_of = [&](const Nodes& items) {
      std::vector<std::uint64_t> hashes;
      for (const Node* item : items) hashes.push_back(digests_.hash_of(*item));
      return hashes;
    };
    const auto is_short = [](Stretch part) { return part.size() * part.other_size() <= max_compared_items; };
    std::vector<IndexPair> pairs;
    IndexPair next;
    const auto pair_up_to = [&](std::size_t end) {
      while (next.first < end) pairs.emplace_back(next.first++, next.second++);
    };
    for (const Stretch& part :
         is_short(whole) ? std::vector{whole} : differing_stretches(hashes_of(past), hashes_of(present))) {
      pair_up_to(part.first);
      const auto weight_of = [&](std::size_t i, std::size_t k) { return weight_of_pair(*past[i], *present[k]); };
      if (is_short(part)) std::ranges::copy(heaviest_pairs(part, weight_of), std::back_inserter(pairs));
      next = {part.last, part.other_last};
    }
    pair_up_to(past.size());
    // What stands in the very place of another item is its new version.
    for (const Stretch& rest : stretches_between(whole, pairs)) {
      const bool is_in_step =
          rest.size() == rest.other_size() &&
          (has_commas || (rest.size() == 1 && past[rest.first]->kind == present[rest.other_first]->kind));
      for (std::size_t i = 0; is_in_step && i < rest.size(); ++i)
        pairs.emplace_back(rest.first + i, rest.other_first + i);
    }
    std::ranges::sort(pairs);
    return pairs;
  }

  bool compare_lists(const Nodes& past, const Nodes& present, const Node& list) {
    const bool has_commas = !holds_lines(list);
    const std::vector<IndexPair> pairs = pair_items(past, present, has_commas);
    // An item's comma goes with it, which takes another item that stays.
    if (has_commas && pairs.empty()) return false;
    for (const auto& [i, k] : pairs) compare(*past[i], *present[k]);
    for (const Stretch& rest : stretches_between({0, past.size(), 0, present.size()}, pairs)) {
      for (std::size_t i = rest.first; i < rest.last; ++i)
        has_commas ? restore_item(*past[i], present, rest) : restore_line(*past[i], present, rest.other_first, list);
      for (std::size_t k = rest.other_first; k < rest.other_last; ++k) {
        Edit edit = Edit::replacing(*present[k], "");
        if (has_commas && rest.other_last < present.size()) edit.end = present[k + 1]->begin;
        if (has_commas && rest.other_last == present.size()) edit.begin = present[k - 1]->end;
        found.push_back({edit, present[k], nullptr, present[k]});
      }
    }
    return true;
  }

  void restore_item(const Node& item, const Nodes& present, Stretch gap) {
    const bool is_at_end = gap.other_last == present.size();
    const Node& beside = *present[is_at_end ? gap.other_first - 1 : gap.other_first];
    const std::string comma = "," + (beside.line > beside.parent->line ? break_before(beside) : " ");
    const std::string text(item.text);
    found.push_back(
        {is_at_end ? Edit{beside.end, beside.end, comma + text} : Edit{beside.begin, beside.begin, text + comma},
         &beside, &item});
  }

  void restore_line(const Node& item, const Nodes& present, std::size_t next, const Node& list) {
    const std::string text(item.text);
    if (next < present.size()) {
      const Node& after = *present[next];
      found.push_back({{after.begin, after.begin, text + break_before(after)}, &after, &item});
    } else if (!present.empty()) {
      const Node& last = *present.back();
      found.push_back({{last.end, last.end, break_before(last) + text}, &last, &item});
    } else {
      const std::uint32_t at = list.is(Kind::program, Kind::switch_case) ? list.end : list.end - 1;
      found.push_back({{at, at, break_before(list) + text + break_before(list)}, &list, &item});
    }
  }

  Digests& digests_;
};

}  // namespace

std::vector<Difference> differences_between(const Node& past, const Node& present, Digests& digests) {
  TreeDiff diff(digests);
  diff.compare(past, present);
  std::ranges::stable_sort(diff.found, {},
                           [](const Difference& each) { return std::pair(each.undo.begin, each.undo.end); });
  return std::move(diff.found);
}

}  // namespace mbfl::history
