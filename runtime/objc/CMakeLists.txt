# The headers that Objective-C needs, in lib/tenon/objc.
set(objc_directory ${PROJECT_BINARY_DIR}/lib/tenon/objc)
configure_file(blocks/objc/blocks_runtime.h ${objc_directory}/blocks/objc/blocks_runtime.h COPYONLY)

# GCC keeps its runtime's headers among its own, which must stay out of Clang's search path. The
# link starts to work whenever that runtime is installed.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-libgcc-file-name --rtlib=libgcc
    OUTPUT_VARIABLE libgcc OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc_directory)
file(MAKE_DIRECTORY ${objc_directory}/gcc)
file(CREATE_LINK ${gcc_directory}/include/objc ${objc_directory}/gcc/objc SYMBOLIC)
