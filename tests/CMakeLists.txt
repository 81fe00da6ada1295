find_package(GTest REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# Each folder of tests/unit, named after a layer, makes one program that links that layer.
add_custom_target(unit-tests)
foreach(layer abi emit)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/${layer}/*.cpp)
  add_executable(unit-${layer} EXCLUDE_FROM_ALL ${sources})
  add_dependencies(unit-tests unit-${layer})
  tenon_set_flags(unit-${layer})
  target_include_directories(unit-${layer} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(unit-${layer} PRIVATE tenon-${layer} GTest::gtest_main)
  set_target_properties(unit-${layer} PROPERTIES UNITY_BUILD OFF)
  target_compile_options(unit-${layer} PRIVATE -O0) # They take far longer to optimise than to run.
  add_test(NAME unit-${layer} COMMAND unit-${layer} --gtest_brief=1)
endforeach()

# Runs a script of tests/harness on this build. By itself, a generator takes a new seed each time.
function(tenon_add_harness_test name script)
  add_test(NAME ${name} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/harness/${script}
      --build ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TENON_TEST_SEED=0)
endfunction()

tenon_add_harness_test(layers checks/layers.py)
tenon_add_harness_test(layers-checker checks/layers_test.py)
tenon_add_harness_test(manual checks/manual.py)
tenon_add_harness_test(builtin-table tables/builtin_table.py)
tenon_add_harness_test(clang-tables tables/clang_tables.py --share 0.08)
tenon_add_harness_test(large-inputs benchmarks/large_inputs.py --check)
tenon_add_harness_test(intrinsics tables/intrinsics.py --sample 1)
tenon_add_harness_test(aarch64-intrinsics tables/intrinsics.py --target aarch64 --sample 1)
tenon_add_harness_test(header-cache checks/header_cache.py)
tenon_add_harness_test(shared-builds checks/shared_builds.py)
tenon_add_harness_test(signatures generators/signatures.py --count 600)
tenon_add_harness_test(gcc-signatures generators/signatures.py --gcc --count 200)
tenon_add_harness_test(gcc-layouts generators/gcc_layouts.py --count 200)
tenon_add_harness_test(gcc-class-programs generators/class_programs.py --gcc --count 4)
tenon_add_harness_test(class-programs generators/class_programs.py --count 10)
tenon_add_harness_test(scope-programs generators/scope_programs.py --count 40)
tenon_add_harness_test(fault-programs generators/fault_programs.py --count 12)
tenon_add_harness_test(control-flow generators/control_flow.py --count 40)
tenon_add_harness_test(random-ir generators/random_ir.py --count 150)
tenon_add_harness_test(library-changes generators/library_changes.py --jobs 1 --count 25)
tenon_add_harness_test(header-sweep corpora/header_sweep.py --jobs 1 --count 20)
tenon_add_harness_test(windows-projects corpora/windows_projects.py --configuration Debug zlib tinyxml2)
tenon_add_harness_test(debian-packages corpora/debian_packages.py --jobs 1
    --results ${CMAKE_CURRENT_BINARY_DIR}/packages xxhash libdeflate)
tenon_add_harness_test(c-runtime checks/c_runtime.py)
tenon_add_harness_test(win32-headers corpora/win32_headers.py --sample 25)
tenon_add_harness_test(flag-attributes tables/flag_attributes.py --quick)

file(GLOB areas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lit lit/*)
list(FILTER areas EXCLUDE REGEX "^(include|__pycache__|\\..*|.*\\.py)$")
foreach(area IN LISTS areas)
  add_test(NAME lit-${area} COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit --verbose --workers=1
      -Dbuild=${PROJECT_BINARY_DIR} -Dllvm=${LLVM_TOOLS_BINARY_DIR}
      ${CMAKE_CURRENT_SOURCE_DIR}/lit/${area})
endforeach()

foreach(suite c cxx objc c-windows cxx-windows)
  tenon_add_harness_test(conformance-sample-${suite} corpora/conformance.py --jobs 1 --sample 100 ${suite})
endforeach()

tenon_add_harness_test(csmith generators/csmith.py --jobs 1 --count 20)

foreach(program sqlite zlib googletest-samples json eigen)
  tenon_add_harness_test(program-${program} corpora/programs.py --quick ${program})
endforeach()

# The only program that uses Clang's own planner of virtual tables.
file(GLOB sources CONFIGURE_DEPENDS oracle/*.cpp)
add_executable(compare-with-clang EXCLUDE_FROM_ALL ${sources})
add_dependencies(unit-tests compare-with-clang)
tenon_set_flags(compare-with-clang)
target_compile_options(compare-with-clang PRIVATE -O0)
target_include_directories(compare-with-clang PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(compare-with-clang PRIVATE tenon-lower LLVMPlugins)
tenon_add_harness_test(random-layouts generators/layouts.py --count 2000)
tenon_add_harness_test(random-symbols generators/symbols.py --count 4000)

foreach(target aarch64 i686 win32)
  tenon_add_harness_test(${target}-layouts generators/layouts.py --target ${target} --count 500)
  tenon_add_harness_test(${target}-symbols generators/symbols.py --target ${target} --count 1000)
  tenon_add_harness_test(${target}-signatures generators/signatures.py --target ${target} --count 300)
  tenon_add_harness_test(${target}-class-programs generators/class_programs.py --target ${target} --count 10)
  tenon_add_harness_test(${target}-conformance-sample corpora/conformance.py --jobs 1 --sample 30
      c-${target} cxx-${target})
endforeach()

add_executable(planning-benchmark EXCLUDE_FROM_ALL programs/planning.cpp)
add_dependencies(unit-tests planning-benchmark)
tenon_set_flags(planning-benchmark)
target_include_directories(planning-benchmark PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(planning-benchmark PRIVATE tenon-abi)

add_executable(described-front-end EXCLUDE_FROM_ALL programs/described_front_end.cpp)
add_dependencies(unit-tests described-front-end)
tenon_set_flags(described-front-end)
target_compile_options(described-front-end PRIVATE -O0)
target_include_directories(described-front-end PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(described-front-end PRIVATE tenon-emit LLVMAnalysis LLVMBitWriter)
tenon_add_harness_test(api-programs generators/api_programs.py --count 4)

add_subdirectory(fuzz)
