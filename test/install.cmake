# Installs the build, then uses the binary and builds example/embed against nothing but the installation.
set(scratch "${BUILD}/install-test")
file(REMOVE_RECURSE "${scratch}")
file(COPY "${SOURCE}/example" DESTINATION "${scratch}")

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${scratch}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

run("${CMAKE_COMMAND}" --install "${BUILD}" --prefix staged)
file(RENAME "${scratch}/staged" "${scratch}/prefix")
run(prefix/bin/mbfl-cli localize example/csv.js --top 1)
run("${CMAKE_COMMAND}" -S example/embed -B embed "-DCMAKE_PREFIX_PATH=${scratch}/prefix")
run("${CMAKE_COMMAND}" --build embed)
run(embed/embed)
file(REMOVE_RECURSE "${scratch}")
