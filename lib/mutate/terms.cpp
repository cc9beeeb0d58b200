#include "mutate/terms.hpp"

#include <array>
#include <set>
#include <unordered_set>

#include "base/hash.hpp"
#include "mutate/costs.hpp"
#include "syntax/literal.hpp"

namespace mbfl {
namespace {

using Origin = Term::Origin;
using Variables = std::vector<const Binding*>;

// Caps keep the work for one statement the same in a program of any size.
constexpr std::size_t max_variables = 32;
constexpr std::size_t max_terms = 160;
constexpr std::size_t max_borrowed = 240;
/// Each step along a path makes a term less likely to be the one that was meant.
constexpr double path_step_cost = 0.6;

Variables variables_at(const Node& statement, const Ingredients& ingredients) {
  Variables variables = statement.file->scopes().visible_at(statement);
  const Node* body = statement.is_loop() ? statement.find(Role::body) : nullptr;
  std::erase_if(variables, [&](const Binding* variable) {
    const bool is_later = variable->function == &statement.enclosing_function() &&
                          variable->ready > (body != nullptr ? body->begin : statement.begin);
    return is_later || ingredients.shape_of(*variable).types == Type::opaque;
  });
  if (variables.size() > max_variables) variables.resize(max_variables);
  return variables;
}

std::uint32_t ready_offset(const Binding& variable, const Node& statement) {
  return variable.function == &statement.enclosing_function() ? variable.ready : 0;
}

const Shape* plain_shape(Types types) {
  static const auto shapes = [] {
    std::array<Shape, 256> all;
    for (std::size_t bits = 0; bits < all.size(); ++bits) all.at(bits).types.bits = static_cast<std::uint8_t>(bits);
    return all;
  }();
  return &shapes.at(types.bits);
}

void add_paths(const Term& owner, Origin origin, const Ingredients& ingredients, std::vector<Term>& paths) {
  const auto add = [&](std::string_view name, const Shape* shape) {
    paths.push_back({member(owner.code, name), shape, origin, owner.cost + path_step_cost, owner.ready, owner.root});
  };
  if (owner.shape->types.has(Type::array | Type::string)) add("length", plain_shape(Type::number));
  for (const auto& [name, types] : owner.shape->fields) {
    if (!is_plain_name(name) || types == Type::opaque) continue;
    const Shape& shape = ingredients.shape_of_field(name);
    add(name, !shape.types.has(types) || types == Type::number || types == Type::string ? plain_shape(types) : &shape);
  }
}

/// The class or object literal whose method holds `place`, or else the function that gives `this` its meaning there.
const Node* owner_of_this(const Node& place) {
  for (const Node* around = &place; around != nullptr; around = around->parent) {
    if (around->is(Kind::method, Kind::field)) return around->parent;
    if (around->is(Kind::function_declaration, Kind::function_expression)) return around;
  }
  return nullptr;
}

void add_own_fields(const Node& place, const Ingredients& ingredients, std::vector<Term>& paths) {
  const Node* owner = owner_of_this(place);
  if (owner == nullptr || owner->text.find("this") == std::string_view::npos) return;
  Shape shape;
  const Term self{"this", &shape, Origin::variable};
  std::set<std::string_view> private_names;
  walk(*owner, [&](const Node& node) {
    if (!node.is(Kind::this_expression) || owner_of_this(node) != owner) return;
    shape.merge(ingredients.shape_of(node));
    const Node* name = node.parent->role != Role::callee ? node.parent->find(Role::property) : nullptr;
    if (name != nullptr && name->text.starts_with('#')) private_names.insert(name->text);
  });
  add_paths(self, Origin::field, ingredients, paths);
  for (const std::string_view name : private_names)
    paths.push_back({member(self.code, name), &ingredients.shape_of_field(name), Origin::field, path_step_cost});
}

/// Keeps the cheapest of each text, and of those the cheapest `most`.
void settle(std::vector<Term>& terms, std::size_t most) {
  std::ranges::stable_sort(terms, {}, &Term::cost);
  std::unordered_set<std::uint64_t> seen;
  std::erase_if(
      terms, [&](const Term& term) { return seen.size() >= most || !seen.insert(hash_text(term.code.text)).second; });
}

/// Rewrites phrases over the variables of one statement.
class Borrower {
 public:
  Borrower(const Node& statement, const Ingredients& ingredients, bool renames)
      : statement_(statement),
        ingredients_(ingredients),
        renames_(renames),
        variables_(variables_at(statement, ingredients)) {}

  /// Calls `use` with a term for each way in which `phrase` can be said here.
  template <typename Use>
  void each_reading(const Phrase& phrase, const Use& use) const {
    Variables chosen;
    int room = max_readings;
    extend(phrase, chosen, 0, room, use);
  }

 private:
  /// A variable that shares only its type with another is a weak match.
  static constexpr double renaming_cost = 1;
  /// Variables of one name tend to mean the same.
  static constexpr double namesake_cost = 0.3;
  /// Objects that share their fields match better than values that share only a type.
  static constexpr double like_object_cost = 0.5;
  /// A whole expression is less often forgotten than a variable or a field.
  static constexpr double own_phrase_cost = 0.8;
  /// An expression from another function is less likely to belong here.
  static constexpr double foreign_phrase_cost = 1.2;
  /// The longer an expression, the less likely it was forgotten.
  static constexpr double bytes_per_cost = 60;
  /// Four objects among thirty alike could be renamed in a million ways.
  static constexpr int max_readings = 10'000;

  [[nodiscard]] double cost_of(const Binding& wanted, const Binding& offered) const {
    if (&wanted == &offered) return 0;
    if (!renames_) return -1;
    const Shape& shape = ingredients_.shape_of(wanted);
    const Shape& other = ingredients_.shape_of(offered);
    if (!compatible(shape, other)) return -1;
    if (wanted.name == offered.name) return namesake_cost;
    if (!shape.types.has(other.types)) return -1;
    return shape.types.has(Type::object) ? like_object_cost : renaming_cost;
  }

  template <typename Use>
  void extend(const Phrase& phrase, Variables& chosen, double cost, int& room, const Use& use) const {
    if (cost > 2 * renaming_cost || room == 0) return;
    if (chosen.size() == phrase.variables.size()) {
      --room;
      return finish(phrase, chosen, cost, use);
    }
    for (const Binding* offered : variables_) {
      const double more = cost_of(*phrase.variables[chosen.size()], *offered);
      if (more < 0 || std::ranges::count(chosen, offered) > 0) continue;
      chosen.push_back(offered);
      extend(phrase, chosen, cost + more, room, use);
      chosen.pop_back();
    }
  }

  template <typename Use>
  void finish(const Phrase& phrase, const Variables& chosen, double cost, const Use& use) const {
    Edits renames;
    std::uint32_t ready = 0;
    bool in_scope = true;
    walk(*phrase.node, [&](const Node& name) {
      if (name.binding == nullptr) return;
      const auto place = std::ranges::find(phrase.variables, name.binding);
      if (place == phrase.variables.end()) {
        in_scope &= statement_.file->scopes().resolve(name.text, statement_) == name.binding;
        return;
      }
      const Binding& variable = *chosen[place - phrase.variables.begin()];
      renames.push_back(Edit::replacing(name, std::string(variable.name)));
      ready = std::max(ready, ready_offset(variable, statement_));
    });
    const bool same_function = &phrase.node->enclosing_function() == &statement_.enclosing_function();
    const double size_cost = static_cast<double>(phrase.node->text.size()) / bytes_per_cost;
    const Code code(edited_text(*phrase.node, renames), Code(*phrase.node).precedence);
    if (!in_scope) return;
    use(Term{code, &ingredients_.shape_of(*phrase.node), same_function && cost == 0 ? Origin::nearby : Origin::borrowed,
             (same_function ? own_phrase_cost : foreign_phrase_cost) + cost + size_cost, ready,
             chosen.empty() ? nullptr : chosen.front()});
  }

  const Node& statement_;
  const Ingredients& ingredients_;
  bool renames_;
  Variables variables_;
};

template <typename Filter>
std::vector<Term> readings_at(const Node& statement, const Ingredients& ingredients, bool renames,
                              const Filter& wanted) {
  // In bytes. It bounds the work for one statement in a large file.
  constexpr std::uint32_t farthest = 40'000;
  const Borrower borrower(statement, ingredients, renames);
  const Node* owner = owner_of_this(statement);
  std::vector<Term> terms;
  for (const Phrase& phrase : ingredients.stock_at(statement).phrases) {
    const bool is_far =
        phrase.node->begin + farthest < statement.begin || phrase.node->begin > statement.begin + farthest;
    const bool has_its_this = !phrase.uses_this || (owner != nullptr && owner_of_this(*phrase.node) == owner);
    if (!is_far && has_its_this && wanted(phrase))
      borrower.each_reading(phrase, [&](Term term) { terms.push_back(std::move(term)); });
  }
  return terms;
}

void add_plain_tests(const Term& term, std::vector<Term>& tests) {
  // A value that was never seen to be missing hardly needs a test for that.
  constexpr double never_missing_cost = 2.5;
  // `> 0` is the usual way to test a number against zero.
  constexpr double other_sign_cost = 1.2;
  // One is a rarer bound than zero.
  constexpr double above_one_cost = 1.7;
  const auto add = [&](Code code, double cost) {
    tests.push_back(
        {std::move(code), plain_shape(Type::boolean), term.origin, term.cost + cost, term.ready, term.root});
  };
  const Types types = term.shape->types;
  if (types.has(Type::boolean)) add(term.code, rarer::slightly);
  if (types.has(Type::null | Type::undefined) || !types.has(Type::number)) {
    for (const char* nothing : {"null", "undefined"}) {
      const bool seen = types.has(nothing[0] == 'n' ? Type::null : Type::undefined);
      if (seen || term.origin <= Origin::field)
        add(binary(term.code, "!==", nothing), seen ? rarer::slightly : never_missing_cost);
    }
  }
  if (types.has(Type::string)) add(binary(term.code, "!==", "''"), rarer::clearly);
  if (!types.has(Type::number)) return;
  add(binary(term.code, ">", "0"), rarer::by_half);
  add(binary(term.code, "!==", "0"), other_sign_cost);
  add(binary(term.code, ">=", "0"), other_sign_cost);
  add(binary(term.code, ">", "1"), above_one_cost);
  if (term.origin == Origin::variable) add(call("isFinite", {term.code}), rarer::very_much);
}

/// The opposite of a test, made from its text.
Code opposite(const Code& test) {
  if (test.precedence == unary_level && test.text.starts_with('!')) return {test.text.substr(1), unary_level};
  const bool is_simple = test.text.find_first_of("(['\"") >= test.text.find(' ');
  for (const auto& [op, other] : {std::pair{" === ", " !== "},
                                  {" !== ", " === "},
                                  {" < ", " >= "},
                                  {" >= ", " < "},
                                  {" > ", " <= "},
                                  {" <= ", " > "}}) {
    const auto at = test.text.find(op);
    const std::string_view word = op;
    if (!is_simple || at != test.text.find(' ') || at == std::string::npos) continue;
    if (test.precedence != precedence_of(word.substr(1, word.size() - 2))) continue;
    return {std::string(test.text).replace(at, word.size(), other), test.precedence};
  }
  return prefix("!", test);
}

}  // namespace

std::vector<Term> terms_at(const Node& statement, const Ingredients& ingredients) {
  std::vector<Term> terms;
  for (const Binding* variable : variables_at(statement, ingredients)) {
    terms.push_back({std::string(variable->name), &ingredients.shape_of(*variable), Origin::variable, 0,
                     ready_offset(*variable, statement), variable});
  }
  std::vector<Term> fields;
  std::vector<Term> deeper;
  for (const Term& variable : terms) add_paths(variable, Origin::field, ingredients, fields);
  add_own_fields(statement, ingredients, fields);
  const Node& function = statement.enclosing_function();
  std::vector<Term> nearby = readings_at(statement, ingredients, false, [&](const Phrase& phrase) {
    return !phrase.is_test && function.contains(*phrase.node);
  });
  std::erase_if(nearby, [](const Term& term) { return term.origin != Origin::nearby; });
  for (const Term& field : fields) add_paths(field, Origin::nearby, ingredients, deeper);
  for (const Term& term : nearby) {
    if (term.code.text.ends_with(']')) add_paths(term, Origin::nearby, ingredients, deeper);
  }
  for (auto* more : {&fields, &nearby, &deeper}) std::ranges::move(*more, std::back_inserter(terms));
  settle(terms, max_terms);
  return terms;
}

std::vector<Term> borrowed_terms_at(const Node& statement, const Ingredients& ingredients) {
  auto terms = readings_at(statement, ingredients, true,
                           [](const Phrase& phrase) { return !phrase.is_test && !phrase.node->is(Kind::member); });
  settle(terms, max_borrowed);
  return terms;
}

std::vector<Term> tests_at(const Node& statement, const Ingredients& ingredients, const std::vector<Term>& terms) {
  auto tests = readings_at(statement, ingredients, true,
                           [](const Phrase& phrase) { return phrase.is_test && phrase.node->op != "!"; });
  for (const Term& term : terms) add_plain_tests(term, tests);
  settle(tests, max_borrowed);
  for (std::size_t i = 0, count = tests.size(); i < count; ++i) {
    Term reverse = tests[i];
    reverse.code = opposite(reverse.code);
    tests.push_back(std::move(reverse));
  }
  settle(tests, 2 * max_borrowed);
  return tests;
}

}  // namespace mbfl
