# A project that uses Tenon. It is no part of Tenon's own build.
cmake_minimum_required(VERSION 3.25)
project(Examples C CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_executable(primes primes.c)
add_executable(diamond diamond.cpp)

enable_testing()
add_test(NAME primes COMMAND primes 50)
add_test(NAME diamond COMMAND diamond)
