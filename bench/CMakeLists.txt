add_executable(mbfl-probe endurance.cpp neutrality.cpp probe.cpp)
mbfl_own_target(mbfl-probe)
target_include_directories(mbfl-probe PRIVATE ../lib ../test)
target_link_libraries(mbfl-probe PRIVATE mbfl::mbfl fmt::fmt)
