# The target `tune`, which replaces bin/tenon with a copy that BOLT has laid out by profile.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# Links the program again as tenon-NAME, with one more source. Further arguments are the linker's.
function(tenon_add_variant name source)
  add_executable(tenon-${name} EXCLUDE_FROM_ALL ${source} huge_code.cpp)
  tenon_set_flags(tenon-${name})
  target_link_libraries(tenon-${name} PRIVATE program)
  list(TRANSFORM ARGN PREPEND LINKER:)
  target_link_options(tenon-${name} PRIVATE LINKER:--strip-debug ${ARGN})
  set_target_properties(tenon-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} UNITY_BUILD OFF)
endfunction()
tenon_add_variant(survey survey.c --wrap=sigaction)
tenon_add_variant(relocatable profile_hook.cpp --wrap=_Exit --emit-relocs)

# A failure leaves no stamp, so the next build tries again.
file(GLOB programs CONFIGURE_DEPENDS programs/*)
add_custom_command(
  OUTPUT tuned.stamp
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/tune.py
          --build ${PROJECT_BINARY_DIR} --llvm ${TENON_LLVM_ROOT}
  DEPENDS tenon tenon-survey tenon-relocatable tune.py training.txt ${programs}
  COMMENT "Tuning bin/tenon, which takes a few minutes (`make TUNE=0` leaves this out)"
  USES_TERMINAL VERBATIM)
add_custom_target(tune DEPENDS tuned.stamp)
if(TARGET windows-runtime)
  add_dependencies(tune windows-runtime)
endif()
