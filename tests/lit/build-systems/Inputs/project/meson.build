project('area', 'c', 'cpp')

compiler = meson.get_compiler('c')
assert(compiler.sizeof('long') == 8)
assert(compiler.has_argument('-fstack-protector-strong'))
assert(not compiler.has_argument('-fsanitize=address'))

executable('main', 'main.cpp', link_with: shared_library('area', 'area.c'))
