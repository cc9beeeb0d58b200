# Sources that are written when the build is configured.

# Adds `text` to `target` as NAME.cpp. An unchanged file keeps its time, so that it is not compiled again.
function(mbfl_add_generated target name text)
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  file(WRITE "${generated}.new" "${text}")
  configure_file("${generated}.new" "${generated}" COPYONLY)
  target_sources(${target} PRIVATE "${generated}")
endfunction()

# Defines `mbfl::embedded_NAME`, which returns the name within `folder` and the text of each file there that the
# remaining arguments match.
function(mbfl_embed target name folder)
  list(TRANSFORM ARGN PREPEND "${folder}/")
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(source "#include \"base/embedded.hpp\"\n\nstd::vector<mbfl::EmbeddedFile> mbfl::embedded_${name}() {\n  return {\n")
  foreach(file IN LISTS files)
    file(READ "${file}" text)
    file(RELATIVE_PATH file_name "${CMAKE_CURRENT_SOURCE_DIR}/${folder}" "${file}")
    string(APPEND source "{\"${file_name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  mbfl_add_generated(${target} embedded_${name} "${source}  };\n}\n")
endfunction()

# Defines `mbfl::all_formats`, which calls `NAME_format` for each NAME.cpp in `folder`.
function(mbfl_list_formats target folder)
  file(GLOB files CONFIGURE_DEPENDS "${folder}/*.cpp")
  set(source "#include \"report/format.hpp\"\n\nnamespace mbfl {\n")
  set(calls "")
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    string(APPEND source "Format ${name}_format();\n")
    string(APPEND calls "${name}_format(), ")
  endforeach()
  mbfl_add_generated(${target} all_formats "${source}std::vector<Format> all_formats() { return {${calls}}; }\n}\n")
endfunction()
