#include "history/moves.hpp"

#include "syntax/functions.hpp"

namespace mbfl::history {
namespace {

constexpr double min_similarity_of_moved_code = 0.65;
/// What it adds to that if two functions have one name.
constexpr double worth_of_a_name = 0.3;
/// In nodes. Smaller code is like other code by chance.
constexpr std::size_t min_size_of_changed_code = 8;
/// In nodes that are compared: about a second's worth. After that, only code that is the same is found.
constexpr std::size_t max_comparing_work = 200'000'000;

bool can_move(const Node& node) {
  return node.statement_index >= 0 || node.is_function() || node.is(Kind::program, Kind::jsx_element);
}

/// A method may have become a function, or a function an arrow function.
bool is_of_a_kind(const Node& one, const Node& other) {
  return one.kind == other.kind || (one.is_function() && other.is_function() && one[Role::body].is(Kind::block) &&
                                    other[Role::body].is(Kind::block));
}

class MoveFinder {
 public:
  MoveFinder(const Nodes& removed, Digests& digests) : digests_(digests) {
    for (const Node* tree : removed) {
      walk(*tree, [&](const Node& node) {
        if (!can_move(node)) return;
        hashes_.insert(digests.hash_of(node));
        if (digests.size_of(node) >= min_size_of_changed_code) origins_.push_back(&node);
      });
    }
  }

  void search(const Node& node) {
    if (can_move(node) && hashes_.contains(digests_.hash_of(node))) {
      moves.moved.insert(&node);
    } else if (!can_move(node) || !compare_with_origin(node)) {
      for (const Node* child : node.children) search(*child);
    }
  }

  Moves moves;

 private:
  const Node* origin_of(const Node& node) {
    const std::string name = node.is_function() ? function_name(node) : "";
    const Node* best = nullptr;
    double best_score = min_similarity_of_moved_code;
    for (const Node* origin : origins_) {
      if (!is_of_a_kind(*origin, node) ||
          (work_ += digests_.size_of(*origin) + digests_.size_of(node)) > max_comparing_work)
        continue;
      const bool has_name = !name.empty() && function_name(*origin) == name;
      const double score = digests_.similarity(*origin, node) + (has_name ? worth_of_a_name : 0);
      if (score > best_score) std::tie(best, best_score) = std::pair(origin, score);
    }
    return best;
  }

  bool compare_with_origin(const Node& node) {
    const Node* origin = digests_.size_of(node) >= min_size_of_changed_code ? origin_of(node) : nullptr;
    if (origin == nullptr) return false;
    const std::vector<Difference> differences =
        origin->kind == node.kind ? differences_between(*origin, node, digests_)
                                  : differences_between((*origin)[Role::body], node[Role::body], digests_);
    if (differences.size() == 1 && differences.front().present == &node) return false;
    moves.moved.insert(&node);
    for (const Difference& each : differences) {
      moves.differences.push_back(each);
      if (each.present != nullptr) search(*each.present);
    }
    return true;
  }

  Digests& digests_;
  std::unordered_set<std::uint64_t> hashes_;
  Nodes origins_;
  std::size_t work_ = 0;
};

}  // namespace

Moves find_moves(const Nodes& removed, const Nodes& added, Digests& digests) {
  MoveFinder finder(removed, digests);
  for (const Node* tree : added) finder.search(*tree);
  return std::move(finder.moves);
}

}  // namespace mbfl::history
