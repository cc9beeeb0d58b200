# Defines mbfl_grammar: tree-sitter's grammar for JavaScript. Later versions need a newer tree-sitter than Debian 12's.
set(MBFL_GRAMMAR_DIR "" CACHE PATH "An unpacked tree-sitter-javascript 0.23.1; by default npm fetches it")

set(grammar "${MBFL_GRAMMAR_DIR}")
if(NOT grammar)
  mbfl_npm_unpack(grammar tree-sitter-javascript 0.23.1 MBFL_GRAMMAR_DIR
                  90e80b25a67517a4daf6ad751557bee21efbda7b7a5a554897933245d1734398)
endif()

add_library(mbfl_grammar OBJECT "${grammar}/src/parser.c" "${grammar}/src/scanner.c")
target_include_directories(mbfl_grammar PRIVATE "${grammar}/src")
target_compile_options(mbfl_grammar PRIVATE -O2 -w)
target_compile_definitions(mbfl_grammar PRIVATE tree_sitter_javascript=mbfl_tree_sitter_javascript)
