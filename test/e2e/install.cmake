# Installs and packs the build, then uses the binary and builds example/embed against nothing but what came of that.
set(scratch "${BUILD}/install-test")
file(REMOVE_RECURSE "${scratch}")
file(COPY "${SOURCE}/example" DESTINATION "${scratch}" PATTERN node_modules EXCLUDE)

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${scratch}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

run("${CMAKE_COMMAND}" --install "${BUILD}" --prefix staged)
file(RENAME "${scratch}/staged" "${scratch}/prefix")
run(prefix/bin/mbfl-cli localize example/csv.js --top 1)
run("${CMAKE_COMMAND}" -S example/embed -B embed "-DCMAKE_PREFIX_PATH=${scratch}/prefix")
run("${CMAKE_COMMAND}" --build embed)
run(embed/embed)
run(sh -c [[c++ -std=c++20 example/embed/main.cpp -o plain $(pkg-config --cflags --libs prefix/lib*/pkgconfig/mbfl.pc)]])
run(./plain)

run(sh -c [[! groff -man -ww -z prefix/share/man/man1/mbfl-cli.1 2>&1 | grep .]])
run(zsh -n prefix/share/zsh/vendor-completions/_mbfl-cli)

run("${CMAKE_CPACK_COMMAND}" --config "${BUILD}/CPackConfig.cmake" -B packages)
run(sh -c [[dpkg-deb --extract packages/mbfl_*.deb deb && deb/usr/bin/mbfl-cli localize deb/usr/share/doc/mbfl/example/csv.js --top 1]])
run(sh -c [[tar -xzf packages/mbfl-*.tar.gz && mbfl-*/bin/mbfl-cli --version]])
file(REMOVE_RECURSE "${scratch}")
