# Builds Tenon's own C++ with ASan and UBSan, for the preset `sanitize`.
set(flags -fsanitize=address,undefined -fno-sanitize-recover=all
    -fno-sanitize=enum) # A caller of the C API may pass any value for an enumeration.
add_compile_options(${flags} -gline-tables-only)
add_link_options(${flags})

# The build runs tenon too, so the options cannot wait for the tests' environment.
add_library(sanitizer-options OBJECT ${PROJECT_SOURCE_DIR}/tests/sanitizer_options.c)
target_compile_definitions(sanitizer-options PRIVATE REPORTS="${PROJECT_BINARY_DIR}/sanitizer-reports")
link_libraries($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:$<TARGET_OBJECTS:sanitizer-options>>)
