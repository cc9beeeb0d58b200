# Links the installed library: cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/embed
cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

find_package(mbfl REQUIRED)

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE mbfl::mbfl)
