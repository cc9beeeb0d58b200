// The words that a line shares with the failing tests.
#include <cmath>

#include "base/distance.hpp"
#include "rank/features.hpp"
#include "rank/formulas.hpp"
#include "rank/words.hpp"
#include "syntax/functions.hpp"

namespace mbfl {
namespace {

/// More say nothing new.
constexpr std::size_t max_read_tests = 8;
/// In bytes. The rest of a message is a diff or a stack, and a longer comment is a manual.
constexpr std::size_t max_message = 200;
constexpr std::size_t max_comment = 400;
/// In bytes. More code is about many things.
constexpr std::size_t max_function = 3000;
constexpr std::size_t max_statement = 600;

/// Code about one matter stands together, and most blocks are about this long.
constexpr double fading_lines = 5;
constexpr std::size_t nearby_rows = 8;

/// Each from 0 to 1.
using WeightedWords = std::map<std::string, double>;

/// The comments just before a statement or a function.
std::string_view comment_before(const Node& node) {
  const auto place = std::ranges::find(node.parent->children, &node);
  const std::size_t from = place != node.parent->children.begin() ? place[-1]->end : node.parent->begin;
  const std::size_t size = std::min<std::size_t>(node.begin - from, max_comment);
  return node.file->text().substr(node.begin - size, size);
}

Words words_of_line(const FeatureTable::Row& row) {
  Words words;
  for (const Node* statement : row.statements) {
    add_words(comment_before(*statement), words);
    for (const Node* part : own_parts(*statement)) {
      walk_own(*part, [&](const Node& node) {
        if (node.children.empty()) add_words(node.text, words);
      });
    }
  }
  return words;
}

Words words_of_function(const FeatureTable::Row& row) {
  const std::string name = name_of_function_around(*row.statements.front());
  Words words;
  add_words(name.substr(name.rfind('.') + 1), words);
  return words;
}

/// From 1 for a word that one text has, down to 0 for one that all have.
double rarity(double texts_with_it, double texts) {
  return std::log((texts + 1) / texts_with_it) / std::log(texts + 1);
}

/// The words of the failing tests' names, by how few other tests have them.
WeightedWords words_of_names(const Evidence& evidence) {
  WeightedWords counts;
  for (const TestRecord& test : evidence.tests) {
    Words words;
    add_words(test.name, words);
    for (const std::string& word : words) {
      if (test.fails) counts[word] = 1;
      if (!test.fails && counts.contains(word)) ++counts[word];
    }
  }
  for (auto& [word, count] : counts) count = rarity(count, evidence.suite.passing + 1);
  return counts;
}

WeightedWords words_in(const FeatureTable& table, std::string (*text_of)(const TestRecord&)) {
  Words words;
  for (const TestRecord& test : table.failing_tests().first(std::min(table.failing_tests().size(), max_read_tests)))
    add_words(text_of(test), words);
  WeightedWords weighted;
  for (const std::string& word : words) weighted[word] = 1;
  return weighted;
}

std::string difference_in(const TestRecord& test) {
  if (test.failure.actual == test.failure.expected) return test.failure.message.substr(0, max_message);
  const auto [wrong, right] = differing_parts(test.failure.actual, test.failure.expected);
  return std::string(wrong.substr(0, max_message)).append(" ").append(right.substr(0, max_message));
}

/// The words of each row. One that few rows have counts for more.
class WordIndex {
 public:
  WordIndex(const FeatureTable& table, Words (*words_of)(const FeatureTable::Row&)) {
    for (const FeatureTable::Row& row : table.rows) {
      for (const std::string& word : by_row_.emplace_back(words_of(row))) ++counts_[word];
    }
  }

  [[nodiscard]] Column overlap(const WeightedWords& wanted) const {
    Column values;
    for (const Words& words : by_row_) {
      double sum = 0;
      for (const std::string& word : words) {
        if (const auto found = wanted.find(word); found != wanted.end())
          sum += found->second * rarity(counts_.at(word), static_cast<double>(by_row_.size()));
      }
      values.push_back(sum / (1 + sum));
    }
    return values;
  }

 private:
  std::vector<Words> by_row_;
  std::map<std::string, double> counts_;
};

/// Whether it has a string that the one text holds and the other does not.
bool has_literal_of(const Node& statement, std::string_view text, std::string_view other) {
  bool found = false;
  walk_own(statement, [&](const Node& node) {
    if (!node.is(Kind::string, Kind::template_text)) return;
    const std::string_view content = node.is(Kind::string) ? node.text.substr(1, node.text.size() - 2) : node.text;
    found |= !content.empty() && text.find(content) != std::string_view::npos &&
             other.find(content) == std::string_view::npos;
  });
  return found;
}

Words words_of_whole_function(const FeatureTable::Row& row) {
  Words words;
  if (row.function().is_function() && row.function().text.size() <= max_function) add_words(row.function().text, words);
  return words;
}

/// With the statements nested in it.
Words words_of_statement(const FeatureTable::Row& row) {
  Words words;
  add_words(row.statements.front()->text.substr(0, max_statement), words);
  return words;
}

/// The highest value of the other lines nearby, faded by their distance.
Column best_nearby(const FeatureTable& table, const Column& values) {
  Column best(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Node& own = *table.rows[i].statements.front();
    for (std::size_t j = i - std::min(i, nearby_rows); j < std::min(values.size(), i + nearby_rows + 1); ++j) {
      const Node& other = *table.rows[j].statements.front();
      if (j != i && other.file == own.file)
        best[i] = std::max(best[i], values[j] * std::exp(-std::abs(other.line - own.line) / fading_lines));
    }
  }
  return best;
}

}  // namespace

void add_word_features(FeatureTable& table) {
  const WeightedWords names = words_of_names(table.evidence);
  const WeightedWords code = words_in(table, [](const TestRecord& test) { return test.failure.code; });
  const WordIndex lines(table, words_of_line);
  const WordIndex functions(table, words_of_function);
  const Failure& lead = table.failing_tests().front().failure;
  table.add("words/wrong-literal", diluted(table.by_statement([&](const Node& statement) {
              return has_literal_of(statement, lead.actual, lead.expected);
            })));
  table.add("words/right-literal", diluted(table.by_statement([&](const Node& statement) {
              return has_literal_of(statement, lead.expected, lead.actual);
            })));
  table.add("words/whole-function", WordIndex(table, words_of_whole_function).overlap(names));
  table.add("words/nested", WordIndex(table, words_of_statement).overlap(names));
  table.add("words/best-name", relative(lines.overlap(names)));
  table.add("words/nearby", best_nearby(table, table["words/best-name"]));
  table.add("words/name", lines.overlap(names));
  table.add("words/code", lines.overlap(code));
  table.add("words/difference", lines.overlap(words_in(table, difference_in)));
  table.add("words/name-in-function", table.best_in_function(table["words/name"]));
  table.add("words/function-name", functions.overlap(names));
  table.add("words/function-code", functions.overlap(code));
}

}  // namespace mbfl
