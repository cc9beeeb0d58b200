#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace mbfl {

/// A rule, or else text.
struct Symbol {
  int rule = -1;
  std::string text;
};

struct Alternative {
  int rule = 0;
  std::vector<Symbol> symbols;
  std::vector<int> children;  ///< The rules among its symbols.
  std::size_t min_size = 0;   ///< Of a derivation that starts with it.
};

struct Rule {
  std::string name;
  std::vector<int> alternatives;
  int shortest = -1;  ///< The alternative with the smallest derivation.
};

/// A tree, as the alternative chosen at each node, in preorder. Its size is its number of nodes.
using Derivation = std::vector<int>;

/// A context-free grammar. The first rule is `<start>`.
class Rules {
 public:
  struct Definition {
    std::string name;
    /// In each, `<name>` stands for a rule.
    std::vector<std::string> alternatives;
    int line = 1;
  };

  /// Throws `Error`, calling the grammar `name`, if a rule is undefined, unreachable or endless.
  Rules(std::vector<Definition> definitions, const std::string& name);

  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
  [[nodiscard]] const std::vector<Alternative>& alternatives() const { return alternatives_; }
  [[nodiscard]] const Alternative& shortest_of(int rule) const { return alternatives_[rules_[rule].shortest]; }

  [[nodiscard]] std::string text_of(std::span<const int> derivation) const;
  /// The subtree at that node.
  [[nodiscard]] std::span<const int> subtree(std::span<const int> derivation, std::size_t node) const;

 private:
  void find_shortest();
  [[nodiscard]] int endless_rule() const;
  [[nodiscard]] std::vector<bool> reachable() const;

  std::vector<Rule> rules_;
  std::vector<Alternative> alternatives_;
};

}  // namespace mbfl
