cmake_minimum_required(VERSION 3.25)
project(Area C CXX)

include(CheckSymbolExists)
check_symbol_exists(puts stdio.h HAVE_PUTS)
check_symbol_exists(frobnicate stdio.h HAVE_FROBNICATE)
message(STATUS "puts=${HAVE_PUTS} frobnicate=${HAVE_FROBNICATE}.")

add_library(area SHARED area.c)
set_target_properties(area PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
add_executable(main main.cpp)
target_precompile_headers(main PRIVATE <stdio.h>)
target_link_libraries(main PRIVATE area)

enable_testing()
add_test(NAME main COMMAND main --an-argument)
set_tests_properties(main PROPERTIES PASS_REGULAR_EXPRESSION "area 42")
