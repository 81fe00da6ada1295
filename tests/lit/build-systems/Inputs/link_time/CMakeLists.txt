cmake_minimum_required(VERSION 3.25...3.31)
project(LinkTime C CXX)

set(CMAKE_CXX_STANDARD 20)
include(CheckIPOSupported)
check_ipo_supported()
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
add_compile_options(-O2)

add_library(answer STATIC answer.c)
add_executable(main main.cpp)
target_link_libraries(main PRIVATE answer)
