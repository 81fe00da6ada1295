cmake_minimum_required(VERSION 3.25)
project(Shapes C CXX)
message(STATUS "MSVC=${MSVC}, pointers of ${CMAKE_SIZEOF_VOID_P} bytes")

add_subdirectory(library)
add_library(sides STATIC sides.c)
add_executable(main main.cpp res/main.rc main.manifest)
target_precompile_headers(main PRIVATE <stdio.h>)
target_link_libraries(main PRIVATE shapes sides)

enable_testing()
add_test(NAME main COMMAND main --flag "two words")
set_tests_properties(main PROPERTIES PASS_REGULAR_EXPRESSION "--flag,two words: 12 4 1 manifest"
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:shapes>)
