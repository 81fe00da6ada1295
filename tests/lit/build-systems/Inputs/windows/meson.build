project('shapes', 'c', 'cpp')
compiler = meson.get_compiler('c')
assert(compiler.get_argument_syntax() == 'msvc')
assert(compiler.has_function('puts') and not compiler.has_function('frobnicate'))
assert(compiler.has_argument('/utf-8') and not compiler.has_argument('/Qspectre'))
assert(compiler.run('int main(void) { return 3; }').returncode() == 3)

shapes = shared_library('shapes', 'library/shapes.cpp', vs_module_defs: 'library/shapes.def')
sides = static_library('sides', 'sides.c')
resources = import('windows').compile_resources('res/main.rc')
main = executable('main', 'main.cpp', resources, link_with: [shapes, sides],
                  link_args: meson.current_source_dir() / 'main.manifest')
test('main', main, args: ['--flag', 'two words'])
