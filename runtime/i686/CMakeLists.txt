# The headers that 32-bit Linux needs besides the system's and Clang's, in lib/tenon/i686.
set(i686_directory ${PROJECT_BINARY_DIR}/lib/tenon/i686)
configure_file(__stddef_max_align_t.h ${i686_directory}/compiler/__stddef_max_align_t.h COPYONLY)

# The other headers of that folder are for x86-64 alone, and must stay out of the search path.
file(MAKE_DIRECTORY ${i686_directory}/kernel)
file(CREATE_LINK /usr/include/x86_64-linux-gnu/asm ${i686_directory}/kernel/asm SYMBOLIC)
