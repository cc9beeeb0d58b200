#include "mutate/style.hpp"

#include <set>

#include "base/tokens.hpp"
#include "base/unicode.hpp"
#include "mbfl/error.hpp"

namespace mbfl {
namespace {

/// A line that repeats an earlier one is a likely place for a mistake.
constexpr double unadapted_copy_cost = -0.6;
/// A word that the statement has elsewhere is a likely one to have been missed.
constexpr double echo_cost = -0.6;
/// People declare a variable in order to read it.
constexpr double unused_variable_cost = 1.5;
/// People hardly ever mean an operation whose value is fixed.
constexpr double idle_operation_cost = 2;

/// Variables that are declared and never read.
std::ptrdiff_t unused_variables(const SourceFile& file) {
  std::set<const Binding*> read;
  for (const Node& node : file.nodes()) {
    if (node.binding != nullptr && &node != node.binding->declaration && !node.is_target()) read.insert(node.binding);
  }
  return std::ssize(file.scopes().all()) - std::ssize(read);
}

/// Such as `a < a` and `a - a`, whose value is known without looking. `a !== a` is a test for NaN.
std::ptrdiff_t idle_operations(const SourceFile& file) {
  return std::ranges::count_if(file.nodes(), [](const Node& node) {
    return node.is(Kind::binary) && node.has_op({"<", "<=", ">", ">=", "==", "===", "-", "/", "%", "&&", "||"}) &&
           node[Role::left].text == node[Role::right].text;
  });
}

/// Whether the statement computes just what an earlier one of its block does, as a line that was copied and not
/// adapted.
bool is_unadapted_copy(const Node& statement) {
  const auto value_of = [](const Node& node) -> std::string_view {
    const Node* holder = node.is(Kind::declaration, Kind::expression_statement) ? node.children.front() : nullptr;
    const Node* value =
        holder == nullptr ? nullptr : holder->find(holder->is(Kind::declarator) ? Role::value : Role::right);
    return value != nullptr && !value->children.empty() ? value->text : "";
  };
  return !value_of(statement).empty() && std::ranges::any_of(statement.parent->children, [&](const Node* other) {
    return other->begin < statement.begin && value_of(*other) == value_of(statement);
  });
}

/// Whether the edit brings in a word that its statement already uses elsewhere, as when one of two like parts was
/// missed.
bool echoes_its_statement(const Mutant& mutant) {
  // A longer statement has so many words that an echo means little.
  constexpr std::size_t longest = 300;
  // Words this short recur by chance.
  constexpr std::size_t trivial_length = 2;
  const Node& statement = *mutant.statement;
  const Edit& edit = mutant.edits.front();
  if (!mutant.phrase.empty() || statement.text.size() > longest) return false;
  const Pieces own = tokens_of(statement.text);
  const Pieces replaced = tokens_of(statement.file->text().substr(edit.begin, edit.end - edit.begin));
  const Pieces inserted = tokens_of(edit.text);
  return inserted.size() > replaced.size() && std::ranges::any_of(inserted, [&](std::string_view word) {
           return word.size() > trivial_length && is_word_byte(word.front()) &&
                  std::ranges::count(replaced, word) == 0 && std::ranges::count(own, word) > 0;
         });
}

}  // namespace

double style_cost(const Mutant& repair) {
  const double cost =
      (is_unadapted_copy(*repair.statement) ? unadapted_copy_cost : 0) + (echoes_its_statement(repair) ? echo_cost : 0);
  try {
    const SourceFile repaired = edited_copy(repair.file(), repair.edits);
    const auto growth = [&](const auto& count) {
      return static_cast<double>(std::clamp<std::ptrdiff_t>(count(repaired) - count(repair.file()), -1, 1));
    };
    return cost + unused_variable_cost * growth(unused_variables) + idle_operation_cost * growth(idle_operations);
  } catch (const Error&) {
    return cost;
  }
}

}  // namespace mbfl
