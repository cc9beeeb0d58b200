#include "testbench/generated/inputs/variation.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/tokens.hpp"
#include "base/unicode.hpp"

namespace mbfl {
namespace {

/// Most changes keep an input well formed, since a program rejects the others before it does much.
namespace chance_to {
constexpr double change_again = 0.55;
constexpr double replace_container = 0.04;
constexpr double replace_leaf = 0.18;
constexpr double take_from_donor = 0.3;

constexpr double align_number = 0.25;
constexpr double align_to_fitting_text = 0.75;
constexpr double align_to_same_length = 0.5;
constexpr double align_to_any_text = 0.15;

constexpr double align_borrowed_item = 0.8;
constexpr double change_copied_item = 0.6;
constexpr double change_borrowed_item = 0.25;
constexpr double append_item = 0.45;
constexpr double insert_again = 0.4;

constexpr double drop_field = 0.3;
constexpr double add_known_field = 0.7;

constexpr double take_any_leaf = 0.03;
constexpr double make_it_null = 0.2;
constexpr double swap_keyword = 0.85;
constexpr double take_rival_keyword = 0.7;
constexpr double reuse_name = 0.3;
constexpr double reuse_long_text = 0.03;
}  // namespace chance_to

/// A shorter text is likely a name, and inputs get further when their names recur.
constexpr std::size_t max_name_size = 16;

/// Where each change to a list ends, out of 100. The rest borrow an item. Most add one, since reduction left few.
namespace list_choice {
constexpr std::size_t erase = 14;
constexpr std::size_t swap = 22;
constexpr std::size_t copy = 40;
}  // namespace list_choice

/// Weights for picking a place. Lists and long texts have the most room for change, and verbs the least.
namespace room_in {
constexpr std::size_t whole_input = 1;
constexpr std::size_t list = 4;
constexpr std::size_t item = 4;
constexpr std::size_t nested_place = 2;
constexpr std::size_t number = 6;
constexpr std::size_t keyword = 2;
constexpr std::size_t text = 4;
constexpr std::size_t max_for_length = 200;
constexpr std::size_t other = 3;
}  // namespace room_in

template <typename Held>
struct Place {
  Held* value;
  Part part;
};

template <typename Held>
void collect(Held& value, Part part, const InputDictionary& dictionary, std::vector<Place<Held>>& places) {
  places.push_back({&value, part});
  for (std::size_t i = 0; i < value.items.size(); ++i)
    collect(value.items[i], dictionary.part_of(value, part, i), dictionary, places);
}

void learn_context(const Value& value, const InputDictionary& dictionary, Context& context) {
  if (value.type == Type::number) context.numbers.push_back(value.number);
  if (value.type == Type::string && !dictionary.is_keyword(value.text)) {
    context.texts.push_back(value.text);
    for (const auto token : tokens_of(value.text)) {
      if (is_digit(token.front())) {
        context.numbers.push_back(parse_number(token));
      } else if (is_word_byte(token.front()) && !dictionary.is_keyword(token)) {
        context.names.emplace_back(token);
      }
    }
  }
  for (const Value& item : value.items) learn_context(item, dictionary, context);
}

class Variation {
 public:
  Variation(Value input, const Value& donor, const InputDictionary& dictionary, Random& random)
      : input_(std::move(input)), dictionary_(dictionary), random_(random) {
    learn_context(input_, dictionary, context_);
    collect(donor, InputDictionary::whole_input, dictionary, donated_);
  }

  Value run() {
    do {
      change(input_, InputDictionary::whole_input);
    } while (random_.chance(chance_to::change_again));
    return std::move(input_);
  }

 private:
  [[nodiscard]] bool is_list(const Value& value, Part part) const {
    return value.type == Type::array && !dictionary_.is_tuple(value, part);
  }

  [[nodiscard]] std::size_t weight_of(const Value& value, Part part, std::size_t places) const {
    if (is_list(value, part))
      return room_in::list + (value.items.empty() || value.items.front().is_container()
                                  ? room_in::nested_place * places
                                  : room_in::item * value.items.size());
    if (value.type == Type::number) return room_in::number;
    if (value.type != Type::string) return part == InputDictionary::whole_input ? room_in::whole_input : room_in::other;
    return dictionary_.is_keyword(value.text)
               ? room_in::keyword
               : room_in::text + std::min(value.text.size() / 2, room_in::max_for_length);
  }

  /// Makes one change somewhere in `root`.
  void change(Value& root, Part root_part) {
    std::vector<Place<Value>> places;
    collect(root, root_part, dictionary_, places);
    std::vector<std::size_t> ends;
    for (const auto& [value, part] : places) {
      const std::size_t inside =
          value->items.size() * (value->items.empty() ? 0 : 1 + value->items.front().items.size());
      ends.push_back((ends.empty() ? 0 : ends.back()) + weight_of(*value, part, inside));
    }
    const auto [value, part] = places[std::ranges::upper_bound(ends, random_.below(ends.back())) - ends.begin()];
    if (part != InputDictionary::whole_input &&
        random_.chance(value->is_container() ? chance_to::replace_container : chance_to::replace_leaf)) {
      *value = example_of(part, *value);
    } else if (is_list(*value, part)) {
      change_list(*value, part);
    } else if (value->is_container()) {
      change_record(*value, part);
    } else {
      change_leaf(*value);
    }
  }

  /// A value that has played `part`, or else `fallback`.
  Value example_of(Part part, const Value& fallback) {
    std::vector<const Value*> donated;
    for (const auto& place : donated_) {
      if (place.part == part) donated.push_back(place.value);
    }
    const auto& examples = dictionary_.examples_of(part);
    if (!donated.empty() && (examples.empty() || random_.chance(chance_to::take_from_donor)))
      return *random_.pick(donated);
    return examples.empty() ? fallback : random_.pick(examples);
  }

  /// Makes a borrowed command speak of the things that this input has.
  void align(Value& value, Part part) {
    for (std::size_t i = 0; i < value.items.size(); ++i) align(value.items[i], dictionary_.part_of(value, part, i));
    if (value.type == Type::number && !context_.numbers.empty() && random_.chance(chance_to::align_number))
      value.number = random_.pick(context_.numbers);
    if (value.type != Type::string || dictionary_.is_keyword(value.text) || context_.texts.empty()) return;
    const std::string_view verb = std::string_view(value.text).substr(0, value.text.find(' '));
    if (verb.size() < value.text.size() && dictionary_.is_keyword(verb)) {
      value.text = align_text(value.text, context_, dictionary_, random_);
      return;
    }
    std::vector<const std::string*> fitting;
    for (const std::string& text : context_.texts) {
      if (std::ranges::count(dictionary_.examples_of(part), text, &Value::text) > 0) fitting.push_back(&text);
    }
    if (!fitting.empty() && random_.chance(chance_to::align_to_fitting_text)) {
      value.text = *random_.pick(fitting);
    } else if (const std::string& any = random_.pick(context_.texts); random_.chance(
                   any.size() == value.text.size() ? chance_to::align_to_same_length : chance_to::align_to_any_text)) {
      value.text = any;
    }
  }

  void change_list(Value& list, Part part) {
    auto& items = list.items;
    const auto position = [&](std::size_t bound) {
      return items.begin() + static_cast<std::ptrdiff_t>(random_.below(bound));
    };
    const std::size_t choice = items.empty() ? 100 : random_.below(100);
    if (choice < list_choice::erase) return list.erase(random_.below(items.size()));
    if (choice < list_choice::swap) return std::iter_swap(position(items.size()), position(items.size()));
    const bool copies = choice < list_choice::copy;
    const Part element = dictionary_.part_of(list, part, 0);
    do {
      const Value own = items.empty() ? random_.pick(dictionary_.leaves) : random_.pick(items);
      Value item = copies ? own : example_of(element, own);
      if (!copies && random_.chance(chance_to::align_borrowed_item)) align(item, element);
      if (random_.chance(copies ? chance_to::change_copied_item : chance_to::change_borrowed_item))
        change(item, element);
      items.insert(random_.chance(chance_to::append_item) ? items.end() : position(items.size() + 1), std::move(item));
    } while (random_.chance(chance_to::insert_again));
  }

  /// Drops or adds an optional argument or property.
  void change_record(Value& record, Part part) {
    const bool is_object = record.type == Type::object;
    if (!record.items.empty() && random_.chance(chance_to::drop_field)) {
      return record.erase(is_object ? random_.below(record.items.size()) : record.items.size() - 1);
    }
    const Value model = example_of(part, record);
    const std::size_t i = model.items.empty() ? 0 : random_.below(model.items.size());
    const bool has_model =
        model.type == record.type && !model.items.empty() && random_.chance(chance_to::add_known_field);
    Value item = has_model ? model.items[i] : random_.pick(dictionary_.leaves);
    if (is_object) {
      record.set(has_model ? model.keys[i] : random_.pick(dictionary_.keys), std::move(item));
    } else {
      record.items.push_back(std::move(item));
      record.items.back() = example_of(dictionary_.part_of(record, part, record.items.size() - 1), record.items.back());
    }
  }

  void change_leaf(Value& leaf) {
    if (leaf.type == Type::null || random_.chance(chance_to::take_any_leaf)) {
      leaf = random_.chance(chance_to::make_it_null) ? Value::null() : random_.pick(dictionary_.leaves);
    } else if (leaf.type == Type::boolean) {
      leaf.number = 1 - leaf.number;
    } else if (leaf.type == Type::number) {
      leaf.number = vary_number(leaf.number, context_, dictionary_, random_);
    } else if (dictionary_.is_keyword(leaf.text) && random_.chance(chance_to::swap_keyword)) {
      leaf.text = random_.pick(random_.chance(chance_to::take_rival_keyword) ? dictionary_.rivals_of(leaf.text)
                                                                             : dictionary_.words);
    } else if (!context_.texts.empty() &&
               random_.chance(leaf.text.size() < max_name_size ? chance_to::reuse_name : chance_to::reuse_long_text)) {
      leaf.text = random_.pick(context_.texts);
    } else {
      leaf.text = vary_text(std::move(leaf.text), context_, dictionary_, random_);
    }
  }

  Value input_;
  const InputDictionary& dictionary_;
  Random& random_;
  Context context_;
  std::vector<Place<const Value>> donated_;
};

}  // namespace

Value vary_input(Value input, const Value& donor, const InputDictionary& dictionary, Random& random) {
  return Variation(std::move(input), donor, dictionary, random).run();
}

}  // namespace mbfl
