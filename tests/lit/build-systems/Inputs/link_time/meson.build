project('link_time', 'c', 'cpp', default_options: ['b_lto=true', 'optimization=2', 'cpp_std=c++20'])

executable('main', 'main.cpp', link_with: static_library('answer', 'answer.c'))
