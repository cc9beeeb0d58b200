#include "testbench/project/unchecked.hpp"

#include "syntax/language.hpp"
#include "syntax/lexer.hpp"

namespace mbfl::suite {

std::string unchecked(const std::string& name, std::string text) {
  // The file's own comments stay first, since Jest reads its settings from there.
  text.insert(start_of_code(text),
              lines_added_to(name) > 0 ? "/* eslint-disable */// @ts-nocheck\n" : "/* eslint-disable */");
  return text;
}

int lines_added_to(const std::string& name) { return syntax_of(name).language != SourceLanguage::javascript ? 1 : 0; }

}  // namespace mbfl::suite
