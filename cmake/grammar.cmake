# Defines mbfl_grammar: tree-sitter's grammars for JavaScript, TypeScript and TSX. Later versions need a newer tree-sitter
# than Debian 12's.
set(MBFL_GRAMMAR_DIR "" CACHE PATH "An unpacked tree-sitter-javascript 0.23.1; by default npm fetches it")
set(MBFL_TYPESCRIPT_GRAMMAR_DIR "" CACHE PATH "An unpacked tree-sitter-typescript 0.23.2; by default npm fetches it")

set(javascript "${MBFL_GRAMMAR_DIR}")
if(NOT javascript)
  mbfl_npm_unpack(javascript tree-sitter-javascript 0.23.1 MBFL_GRAMMAR_DIR
                  90e80b25a67517a4daf6ad751557bee21efbda7b7a5a554897933245d1734398)
endif()
set(typescript "${MBFL_TYPESCRIPT_GRAMMAR_DIR}")
if(NOT typescript)
  mbfl_npm_unpack(typescript tree-sitter-typescript 0.23.2 MBFL_TYPESCRIPT_GRAMMAR_DIR
                  0fdf63c35930a75885145d75ee63cb879da2d49db9bfe454bd8e60b08ba778a1)
endif()

add_library(mbfl_grammar OBJECT)
foreach(folder IN ITEMS "${javascript}" "${typescript}/typescript" "${typescript}/tsx")
  set(files "${folder}/src/parser.c" "${folder}/src/scanner.c")
  target_sources(mbfl_grammar PRIVATE ${files})
  set_source_files_properties(${files} PROPERTIES INCLUDE_DIRECTORIES "${folder}/src")
endforeach()
target_compile_options(mbfl_grammar PRIVATE -O2 -w)
foreach(language javascript typescript tsx)
  target_compile_definitions(mbfl_grammar PRIVATE tree_sitter_${language}=mbfl_tree_sitter_${language})
endforeach()
