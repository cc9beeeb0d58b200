#include "mutate/proposals.hpp"

#include "base/tokens.hpp"

namespace mbfl {

const std::vector<Term>& Proposals::own_terms() {
  if (!terms_) terms_ = terms_at(part_, ingredients_);
  return *terms_;
}

std::vector<const Term*> Proposals::terms(const Node& place, const Shape& shape, Term::Origin farthest) {
  std::vector<const Term*> fitting;
  const auto add = [&](const std::vector<Term>& terms) {
    for (const Term& term : terms) {
      const bool usable = term.origin <= farthest && term.ready <= place.begin && term.code.text != place.text;
      if (usable && compatible(*term.shape, shape)) fitting.push_back(&term);
    }
  };
  add(own_terms());
  if (farthest == Term::Origin::borrowed) {
    if (!borrowed_) borrowed_ = borrowed_terms_at(part_, ingredients_);
    add(*borrowed_);
  }
  return fitting;
}

std::vector<const Term*> Proposals::numbers(const Node& place, Term::Origin farthest) {
  auto found = terms(place, {Type::number, {}, {}}, farthest);
  std::erase_if(found,
                [](const Term* term) { return !term->shape->types.has(Type::number) && !term->shape->types.empty(); });
  return found;
}

std::vector<const Term*> Proposals::tests(const Node& place) {
  if (!tests_) tests_ = tests_at(part_, ingredients_, own_terms());
  std::vector<const Term*> usable;
  for (const Term& test : *tests_) {
    if (test.ready <= place.begin) usable.push_back(&test);
  }
  return usable;
}

void Proposals::respell(std::string_view token, std::string_view text, double cost) {
  const auto begin = static_cast<std::uint32_t>(offset_in(statement_.file->text(), token));
  propose({{begin, static_cast<std::uint32_t>(begin + token.size()), std::string(text)}}, cost);
}

}  // namespace mbfl
