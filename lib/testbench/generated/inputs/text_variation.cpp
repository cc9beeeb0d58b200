#include <array>
#include <cctype>
#include <cmath>

#include "base/number.hpp"
#include "base/tokens.hpp"
#include "base/unicode.hpp"
#include "testbench/generated/inputs/variation.hpp"

namespace mbfl {
namespace {

/// Most changes use what the program or its input already has, since other text is rejected early.
namespace text_chance {
constexpr double ordinary_text = 0.04;
constexpr double one_more_field = 0.05;
constexpr double change_character = 0.3;
constexpr double own_character = 0.6;

constexpr double pick_token_again = 0.8;
constexpr double stock_token = 0.1;
constexpr double token_from_input = 0.5;
constexpr double rival_keyword = 0.6;
constexpr double known_name = 0.4;
constexpr double flip_case = 0.1;
constexpr double step_up = 0.5;

constexpr double token_as_piece = 0.7;
constexpr double borrow_from_same_input = 0.3;
constexpr double borrow_next_piece = 0.4;
constexpr double align_piece = 0.4;
constexpr double align_token = 0.4;
}  // namespace text_chance

/// Where each change ends, out of 100. The rest change a larger piece. A token like the old one best keeps the syntax.
namespace text_choice {
constexpr std::size_t change_token = 45;
constexpr std::size_t insert_token = 55;
constexpr std::size_t append_token = 60;
constexpr std::size_t change_small_piece = 68;
}  // namespace text_choice

/// A reported input is often malformed, and so are its variations. An edit that rejects everything would pass those.
constexpr std::array ordinary_texts = {"abc",
                                       "Hello World",
                                       "camelCase",
                                       "snake_case",
                                       "42",
                                       "-3.5",
                                       "1,234.50",
                                       "10px",
                                       "50%",
                                       "2h",
                                       "2001-02-03",
                                       "2001/02/03",
                                       "03.02.2001",
                                       "04:05:06",
                                       "2001-02-03T04:05:06Z",
                                       "1.2.3",
                                       "192.0.2.1",
                                       "2001:db8::1",
                                       "#a0b1c2",
                                       "example.com",
                                       "user@example.com",
                                       "https://example.com/a/b?c=d#e",
                                       "/a/b/c.txt",
                                       "a=1&b=2",
                                       "text/html; charset=utf-8",
                                       "<p>a</p>",
                                       R"({"a":[1,2]})",
                                       "a,b\n1,2",
                                       "YWJj",
                                       "123e4567-e89b-42d3-a456-426614174000"};
/// A longer text is a document, which its own pieces vary better.
constexpr std::size_t max_size_of_one_value = 80;

/// In a text of a few tokens, the single characters matter.
constexpr std::size_t max_tokens_of_short_text = 6;
/// The dictionary may have no token of the class that is wanted.
constexpr int max_tries_for_class = 8;

enum class TokenClass { number, word, blank, symbol };

TokenClass class_of(std::string_view token) {
  if (token.empty() || is_space(token.front())) return TokenClass::blank;
  return is_digit(token.front())       ? TokenClass::number
         : is_word_byte(token.front()) ? TokenClass::word
                                       : TokenClass::symbol;
}

/// Keeps leading zeros, as in a date.
std::string spelled_like(double number, std::string_view model) {
  std::string text = number_text(number);
  const bool padded = model.size() == 2 && model.find('.') == std::string_view::npos && text.size() == 1;
  return padded && model.front() == '0' ? "0" + text : text;
}

class TextVariation {
 public:
  TextVariation(std::string text, const Context& context, const InputDictionary& dictionary, Random& random)
      : text_(std::move(text)), context_(context), dictionary_(dictionary), random_(random) {}

  std::string run() {
    const Pieces tokens = tokens_of(text_);
    const std::size_t choice = random_.below(100);
    if (tokens.empty()) return borrowed_piece(random_.pick(splitters));
    if (text_.size() <= max_size_of_one_value) {
      if (random_.chance(text_chance::ordinary_text)) return random_.pick(ordinary_texts);
      if (tokens.size() > 2 && random_.chance(text_chance::one_more_field))
        return text_ + std::string(tokens[tokens.size() - 2]) + token_like(tokens.back());
    }
    if (tokens.size() <= max_tokens_of_short_text && random_.chance(text_chance::change_character))
      return change_character();
    if (choice < text_choice::change_token) return change_token(tokens);
    if (choice < text_choice::insert_token) return insert_token(tokens);
    if (choice < text_choice::append_token) return text_ + any_token();
    if (choice < text_choice::change_small_piece)
      return change_piece(random_.chance(text_chance::token_as_piece) ? tokens_of : characters_of);
    return change_piece(random_.pick(splitters));
  }

 private:
  using Splitter = Pieces (*)(std::string_view);
  static constexpr std::array<Splitter, 4> splitters = {lines_of, clauses_of, clauses_of, bracket_groups_of};

  [[nodiscard]] std::string replaced(std::string_view piece, std::string_view text) const {
    return std::string(text_).replace(offset_in(text_, piece), piece.size(), text);
  }

  std::string any_token() {
    if (random_.chance(text_chance::stock_token))
      return random_.pick(std::array{" ", "\n", "\t", "0", "-", ".", "A", "z", "é"});
    return random_.pick(random_.chance(text_chance::token_from_input) ? dictionary_.tokens : dictionary_.words);
  }

  std::string token_like(std::string_view token) {
    const TokenClass wanted = class_of(token);
    if (wanted == TokenClass::number)
      return spelled_like(vary_number(parse_number(token), context_, dictionary_, random_), token);
    if (dictionary_.is_keyword(token) && random_.chance(text_chance::rival_keyword))
      return random_.pick(dictionary_.rivals_of(token));
    if (wanted == TokenClass::word && !context_.names.empty() && random_.chance(text_chance::known_name))
      return random_.pick(context_.names);
    if (wanted == TokenClass::word && random_.chance(text_chance::flip_case) && is_ascii(token)) {
      std::string other(token);
      other.front() ^= 0x20;
      return other;
    }
    std::string other = any_token();
    for (int tries = 0; tries < max_tries_for_class && class_of(other) != wanted; ++tries) other = any_token();
    return other;
  }

  std::string change_token(const Pieces& tokens) {
    // Numbers and words are where most of the meaning is.
    std::string_view token = random_.pick(tokens);
    for (int tries = 0; tries < 2 && class_of(token) > (tries == 0 ? TokenClass::number : TokenClass::word); ++tries) {
      if (random_.chance(text_chance::pick_token_again)) token = random_.pick(tokens);
    }
    return replaced(token, token_like(token));
  }

  std::string insert_token(const Pieces& tokens) {
    const std::string token = any_token();
    return replaced(random_.pick(tokens).substr(0, 0), token);
  }

  std::string change_character() {
    const Pieces characters = characters_of(text_);
    const std::string_view place = random_.pick(characters);
    const std::string source = random_.chance(text_chance::own_character) ? text_ : any_token() + "a";
    std::string other(random_.pick(characters_of(source)));
    const std::size_t choice = random_.below(5);
    if (choice == 0) other = place;
    if (choice <= 1 && is_ascii(other) && std::isalpha(other.front()) != 0) other.front() ^= 0x20;
    return choice == 4 ? replaced(place, "") : replaced(choice % 2 == 0 ? place : place.substr(0, 0), other);
  }

  std::string borrowed_piece(Splitter split) {
    const std::string* source = &random_.pick(dictionary_.texts);
    for (int tries = 0; tries < 2; ++tries) {
      const std::string& other = random_.pick(
          random_.chance(text_chance::borrow_from_same_input) && !context_.texts.empty() ? context_.texts
                                                                                         : dictionary_.texts);
      if (other.size() > source->size()) source = &other;
    }
    const Pieces pieces = split(*source);
    if (pieces.empty()) return any_token();
    const std::size_t first = random_.below(pieces.size());
    std::string piece(pieces[first]);
    for (std::size_t next = first + 1;
         split != bracket_groups_of && next < pieces.size() && random_.chance(text_chance::borrow_next_piece); ++next)
      piece += pieces[next];
    return random_.chance(text_chance::align_piece) ? align_text(piece, context_, dictionary_, random_) : piece;
  }

  std::string change_piece(Splitter split) {
    Pieces pieces = split(text_);
    if (pieces.empty()) pieces = tokens_of(text_);
    const std::string_view piece = random_.pick(pieces);
    const std::string own(piece);
    switch (random_.below(7)) {
      case 0: return replaced(piece, "");
      case 1: return replaced(piece, own + own);
      case 2: return replaced(piece, random_.pick(pieces));
      case 3: return replaced(piece, borrowed_piece(split));
      case 4: return replaced(piece, borrowed_piece(split) + own);
      default:
        return replaced(piece, own + (split == lines_of && !own.ends_with('\n') ? "\n" : "") + borrowed_piece(split));
    }
  }

  std::string text_;
  const Context& context_;
  const InputDictionary& dictionary_;
  Random& random_;
};

}  // namespace

double vary_number(double number, const Context& context, const InputDictionary& dictionary, Random& random) {
  const double other = context.numbers.empty() ? 1 : random.pick(context.numbers);
  const double step = random.chance(text_chance::step_up) ? 1 : -1;
  const auto varied = [&]() -> double {
    // Out of 100. Faults show at boundaries, so most results are near this number or another that is in use.
    const std::size_t choice = random.below(100);
    if (choice < 24) return number + step;
    if (choice < 38) return number + step * random.between(2, 8);
    if (choice < 52) return other;
    if (choice < 58) return other + step;
    if (choice < 68) {
      const double known = random.pick(dictionary.numbers);
      const int offset = random.between(-1, 1);
      return known + offset * random.between(0, 1);
    }
    if (choice < 76) return random.between(0, 4);
    if (choice < 86) return std::round(number * random.between(10, 250) / 100);
    if (choice < 90) return number + step * other;
    if (choice < 93) return number * random.pick(std::array{2, 10, 100});
    if (choice < 96) return -number;
    return std::round(number * 100 + random.between(-99, 99)) / 100;
  }();
  return std::isfinite(varied) ? varied + 0.0 : 0;
}

std::string vary_text(std::string text, const Context& context, const InputDictionary& dictionary, Random& random) {
  return TextVariation(std::move(text), context, dictionary, random).run();
}

std::string align_text(std::string_view text, const Context& context, const InputDictionary& dictionary,
                       Random& random) {
  std::string aligned;
  std::map<std::string_view, std::string> renamed;
  for (const std::string_view token : tokens_of(text)) {
    const auto [entry, is_new] = renamed.emplace(token, token);
    const TokenClass kind = class_of(token);
    if (is_new && kind == TokenClass::number && !context.numbers.empty() && random.chance(text_chance::align_token)) {
      entry->second = spelled_like(random.pick(context.numbers), token);
    } else if (is_new && kind == TokenClass::word && !context.names.empty() && !dictionary.is_keyword(token) &&
               random.chance(text_chance::align_token)) {
      entry->second = random.pick(context.names);
    }
    aligned += entry->second;
  }
  return aligned;
}

}  // namespace mbfl
