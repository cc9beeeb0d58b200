file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(mbfl STATIC ${sources} $<TARGET_OBJECTS:mbfl_duktape> $<TARGET_OBJECTS:mbfl_fdlibm> $<TARGET_OBJECTS:mbfl_grammar>)
add_library(mbfl::mbfl ALIAS mbfl)
mbfl_own_target(mbfl)
set_target_properties(mbfl PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

target_include_directories(mbfl
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(mbfl SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/duktape")
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS MBFL_VERSION="${PROJECT_VERSION}")

find_path(MBFL_JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
target_include_directories(mbfl SYSTEM PRIVATE "${MBFL_JSON_INCLUDE_DIR}")
target_link_libraries(mbfl PUBLIC Threads::Threads PRIVATE fmt::fmt)
mbfl_link_system_library(mbfl tree-sitter tree_sitter/api.h)
mbfl_link_system_library(mbfl double-conversion double-conversion/double-conversion.h)
mbfl_link_system_library(mbfl utf8proc utf8proc.h)

file(GLOB builtins CONFIGURE_DEPENDS engine/duktape/builtins/*.js)
file(GLOB worker CONFIGURE_DEPENDS engine/node/worker/*.js)
file(GLOB page CONFIGURE_DEPENDS report/page/*)
mbfl_embed(mbfl value/embedded.hpp mbfl::embedded_page ${page})
file(GLOB harness CONFIGURE_DEPENDS suite/harness/*.js suite/harness/*.mjs)
mbfl_embed(mbfl value/embedded.hpp mbfl::embedded_harness ${harness})
mbfl_embed(mbfl value/embedded.hpp mbfl::embedded_builtins ${builtins})
mbfl_embed(mbfl value/embedded.hpp mbfl::embedded_worker ${worker})
mbfl_embed(mbfl value/embedded.hpp mbfl::embedded_entry "${CMAKE_CURRENT_SOURCE_DIR}/engine/entry.js")
