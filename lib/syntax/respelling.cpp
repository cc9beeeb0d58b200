#include "syntax/respelling.hpp"

#include <algorithm>

#include "syntax/lexer.hpp"

namespace mbfl {
namespace {

/// Goes through a text lexeme by lexeme, and keeps a copy for rules to write on.
class Respeller {
 public:
  explicit Respeller(std::string_view source) : source_(source), lexemes_(lexemes_of(source)), text_(source) {}

  template <typename Rule>
  void apply(const Rule& rule) {
    for (at_ = 0; at_ < std::ssize(lexemes_); ++at_) rule(*this);
  }

  /// The lexeme that far from the present one. Past either end, a semicolon.
  std::string_view operator[](std::ptrdiff_t step) const {
    return at_ + step >= 0 && at_ + step < std::ssize(lexemes_) ? lexemes_[at_ + step] : ";";
  }

  /// The step to the bracket that closes the one at `step`, or 0.
  [[nodiscard]] std::ptrdiff_t closing(std::ptrdiff_t step, std::string_view close) const {
    constexpr std::ptrdiff_t farthest = 400;
    const std::string_view open = (*this)[step];
    for (int depth = 0; step < farthest; ++step) {
      depth += (*this)[step] == open ? 1 : (*this)[step] == close && (*this)[step - 1] != "=" ? -1 : 0;
      if (depth == 0) return step;
    }
    return 0;
  }

  /// Puts `word` in the place of the lexemes from `first` to `last`, and fills up with `filler`.
  void write(std::ptrdiff_t first, std::ptrdiff_t last, std::string_view word, char filler = ' ') {
    const std::size_t begin = offset_in(source_, (*this)[first]);
    const std::size_t size = offset_in(source_, (*this)[last]) + (*this)[last].size() - begin;
    text_.replace(begin, size, std::string(word).append(size - word.size(), filler));
  }

  std::string take() { return std::move(text_); }

 private:
  std::string_view source_;
  Pieces lexemes_;
  std::string text_;
  std::ptrdiff_t at_ = 0;
};

bool is_string(std::string_view lexeme) { return lexeme.size() > 1 && (lexeme[0] == '"' || lexeme[0] == '\''); }

void using_declaration(Respeller& at) {
  if (at[0] != "using" || !is_name(at[1]) || !is_among(at[2], "= : of") || line_ends_between(at[0], at[1])) return;
  if (at[-1] != "." && !is_among(at[1], "as in of instanceof satisfies"))
    at.write(at[-1] == "await" ? -1 : 0, 0, "const");
}

/// `with {…}` or `assert {…}` after a module's name. Nothing reads them from the tree.
void import_attributes(Respeller& at) {
  if (!is_among(at[0], "with assert") || at[1] != "{" || !is_string(at[-1]) || !is_among(at[-2], "from import")) return;
  if (const auto end = at.closing(1, "}"); end > 0) at.write(0, end, "");
}

/// A tagged template may hold any escape.
void template_escapes(Respeller& at) {
  std::string text(at[0]);
  if (!text.starts_with('`') || !(is_name(at[-1]) || is_among(at[-1], ") ] >"))) return;
  for (auto slash = text.find('\\'); slash != std::string::npos; slash = text.find('\\', slash + 2)) {
    if (text[slash + 1] == 'u' || text[slash + 1] == 'x') text[slash + 1] = 'n';
  }
  at.write(0, 0, text);
}

/// Outside generators `yield` is a name, and outside modules and async functions so is `await`.
void keywords_as_names(Respeller& respeller, bool is_in_generator) {
  bool has_generator = is_in_generator;
  bool may_await = false;
  bool has_await_as_name = false;
  respeller.apply([&](const Respeller& at) {
    has_generator |=
        at[0] == "*" && (is_among(at[-1], "function async static { } ; ,") || line_ends_between(at[-1], at[0]));
    may_await |= is_among(at[0], "async import export");
    has_await_as_name |= at[0] == "await" && at[-1] != "." && is_among(at[1], "= , ) ; .");
  });
  respeller.apply([&](Respeller& at) {
    if (at[0] == "yield" ? !has_generator : at[0] == "await" && has_await_as_name && !may_await)
      at.write(0, 0, "", '_');
  });
}

/// As in styled.div<Props>`…`.
void tag_type_arguments(Respeller& at) {
  const auto touches = [&](std::ptrdiff_t step) { return at[step].data() + at[step].size() == at[step + 1].data(); };
  if (at[0] != "<" || !(is_name(at[-1]) || at[-1] == ")") || !touches(-1) || at[1] == "/") return;
  const std::ptrdiff_t end = at.closing(0, ">");
  if (end > 0 && at[end + 1].starts_with('`') && touches(end)) at.write(0, end, "", hidden_type);
}

/// `<in T, out U>`.
void variance(Respeller& at) {
  const std::ptrdiff_t last = at[0] == "in" && at[1] == "out" && is_name(at[2]) && at[2] != "extends" ? 1 : 0;
  if (is_among(at[0], "in out") && is_among(at[-1], "< , const") && is_name(at[last + 1]) &&
      is_among(at[last + 2], "extends = , >"))
    at.write(0, last, "");
}

/// `export type * from …`, as a list of types.
void type_star(Respeller& at) {
  if (at[0] != "export" || at[1] != "type" || at[2] != "*") return;
  const bool is_named = at[3] == "as" && is_name(at[4]);
  at.write(0, is_named ? 4 : 2, "export type{}");
}

/// `import("a").B` in a type, as a plain name. Types have capitals, and a promise's methods do not.
void import_type(Respeller& at) {
  if (at[0] != "import" || at[1] != "(" || !is_string(at[2]) || at[3] != ")") return;
  if (at[-1] == "typeof" || (at[4] == "." && !is_among(at[5], "then catch finally"))) at.write(0, 3, "", '_');
}

/// `accessor` before a field, which the grammars take only without other modifiers.
void accessor_field(Respeller& at) {
  if (at[0] == "accessor" && at[-1] != "." && is_name(at[1]) && !line_ends_between(at[0], at[1]) &&
      is_among(at[2], "= : ; ? ! }"))
    at.write(0, 0, "", hidden_type);
}

}  // namespace

std::string respell_ambiguous_forms(std::string_view text, Syntax syntax) {
  // tree-sitter takes a null character for the end. The next one is valid in just the same places.
  std::string source(text);
  std::ranges::replace(source, '\0', '\1');
  const SourceLanguage language = syntax.language;
  const bool may_have_tag = language != SourceLanguage::javascript && source.find(">`") != std::string_view::npos;
  const auto has = [&](std::string_view word) { return source.find(word) != std::string_view::npos; };
  const bool may_have_keyword_as_name =
      language == SourceLanguage::javascript && (has("yield") || (has("await") && !has("async")));
  if (!may_have_tag && !may_have_keyword_as_name && !has("using")) return source;
  Respeller respeller(source);
  if (may_have_keyword_as_name) keywords_as_names(respeller, syntax.is_in_generator);
  respeller.apply(using_declaration);
  if (may_have_tag) respeller.apply(tag_type_arguments);
  return respeller.take();
}

std::string respell_known_forms(std::string_view source, SourceLanguage language) {
  Respeller respeller(source);
  for (const auto rule : {import_attributes, template_escapes, accessor_field}) respeller.apply(rule);
  if (language == SourceLanguage::javascript) return respeller.take();
  for (const auto rule : {variance, type_star, import_type}) respeller.apply(rule);
  return respeller.take();
}

}  // namespace mbfl
