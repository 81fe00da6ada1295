# LLVM and Clang, linked statically: loading their shared libraries would dominate a small compile.
set(TENON_LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "Where LLVM and Clang 22 are installed")
find_package(LLVM 22.1 REQUIRED CONFIG PATHS ${TENON_LLVM_ROOT}/lib/cmake/llvm NO_DEFAULT_PATH)

add_library(tenon-llvm INTERFACE)
target_include_directories(tenon-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(tenon-llvm INTERFACE LLVMCore LLVMSupport LLVMTargetParser LLVMTransformUtils)

# Clang's own CMake package would link every library to the shared libLLVM.
# clangCodeGen is absent from this list, and must stay so.
set(clang_libraries Tooling Index Frontend Driver Options Parse Serialization Sema APINotes Edit Analysis
    AnalysisLifetimeSafety ASTMatchers AST Support Lex Basic DependencyScanning)
list(TRANSFORM clang_libraries REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/libclang\\1.a")
add_library(tenon-clang INTERFACE)
target_link_libraries(tenon-clang INTERFACE ${clang_libraries} tenon-llvm LLVMOption
    LLVMFrontendOpenMP LLVMFrontendHLSL LLVMFrontendDriver LLVMWindowsDriver LLVMProfileData)

add_library(tenon-llvm-backend INTERFACE)
target_link_libraries(tenon-llvm-backend INTERFACE tenon-llvm LLVMPasses LLVMIRReader
    LLVMFrontendDriver LLVMX86CodeGen LLVMX86AsmParser LLVMX86Desc LLVMX86Info
    LLVMAArch64CodeGen LLVMAArch64AsmParser LLVMAArch64Desc LLVMAArch64Info)

# LLD, for `tenon run`. LLVM's package would bring Polly and libxml2 with these.
set(linker_libraries lldELF lldCOFF lldCommon LLVMLTO LLVMDTLTO LLVMLibDriver LLVMPlugins)
list(TRANSFORM linker_libraries REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/lib\\1.a")
# It initialises every target of Debian's LLVM: see src/tool/run/linker_stand_ins.cpp.
set(absent_targets ${LLVM_TARGETS_TO_BUILD})
list(REMOVE_ITEM absent_targets X86 AArch64)
set(initialisers)
foreach(target IN LISTS absent_targets)
  foreach(part TargetInfo Target TargetMC AsmPrinter AsmParser)
    string(APPEND initialisers "PROVIDE(LLVMInitialize${target}${part} = tenonInitializeNoTarget);\n")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT absent_targets.ld CONTENT "${initialisers}")
add_library(tenon-lld INTERFACE)
target_link_libraries(tenon-lld INTERFACE ${linker_libraries} ${PROJECT_BINARY_DIR}/absent_targets.ld
    LLVMDebugInfoPDB LLVMOption LLVMWindowsDriver tenon-llvm-backend)

# Static too, since every compile would pay for loading it.
find_library(SQLITE_LIBRARY libsqlite3.a REQUIRED)
add_library(tenon-sqlite INTERFACE)
target_link_libraries(tenon-sqlite INTERFACE ${SQLITE_LIBRARY})

# So are the libraries with which LLVM compresses sections.
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
find_library(ZSTD_ARCHIVE libzstd.a REQUIRED)
add_library(tenon-compression INTERFACE)
target_link_libraries(tenon-compression INTERFACE ${ZLIB_ARCHIVE} ${ZSTD_ARCHIVE})

# It reads the baselines of `tenon abi diff`.
find_package(nlohmann_json 3.11 REQUIRED)

add_link_options(--ld-path=${LLVM_TOOLS_BINARY_DIR}/ld.lld)
