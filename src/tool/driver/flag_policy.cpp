// Refuses, by name, the languages and flags that Tenon does not implement.
#include "tool/driver/flag_policy.h"

#include "tool/command/command_line.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/TargetParser/Triple.h"

namespace tenon::tool {
namespace {

/// A flag that changes a program's meaning or hardening in a way that Tenon does not implement.
struct Refusal {
  clang::options::ID option;
  /// The flag that users type, where the driver passes it on under another name.
  llvm::StringRef typedAs = {};
  /// The values, between spaces, that ask for what Tenon does anyway.
  llvm::StringRef harmlessValues = {};
};

llvm::ArrayRef<Refusal> refusals() {
  using enum clang::options::ID;
  static constexpr Refusal table[] = {
      // Sanitizers, coverage and profiles.
      {OPT_fsanitize_EQ, {}, "numerical"},
      {OPT_fsanitize_coverage_type, "-fsanitize-coverage"},
      {OPT_fexperimental_sanitize_metadata_EQ_atomics},
      {OPT_fexperimental_sanitize_metadata_EQ_covered},
      {OPT_fexperimental_sanitize_metadata_EQ_uar},
      {OPT_fcoverage_mapping},
      {OPT_fprofile_instrument_EQ, "-fprofile-generate, -fprofile-instr-generate", "none"},
      {OPT_fprofile_instrument_use_path_EQ, "-fprofile-use, -fprofile-instr-use"},
      {OPT_fprofile_sample_use_EQ},
      {OPT_fpseudo_probe_for_profiling},
      {OPT_fmemory_profile},
      {OPT_fmemory_profile_EQ},
      {OPT_fmemory_profile_use_EQ},
      {OPT_fprofile_list_EQ},
      {OPT_fxray_instrument},
      {OPT_fxray_always_instrument},
      {OPT_fxray_never_instrument},
      {OPT_fxray_attr_list},
      // Languages within the language.
      {OPT_fopenmp},
      {OPT_fopenmp_simd},
      {OPT_fopenacc},
      {OPT_fsycl_is_host, "-fsycl"},
      {OPT_fsycl_is_device, "-fsycl"},
      {OPT_fcuda_is_device},
      {OPT_fmodules},
      {OPT_fmodule_output_EQ, "-x c++-module"},
      {OPT_fmodule_file},
      {OPT_fmodule_format_EQ, "-gmodules", "raw"},
      {OPT_fprebuilt_module_path},
      {OPT_fobjc_runtime_EQ, {}, "gcc"},
      {OPT_fobjc_arc},
      {OPT_fobjc_gc},
      {OPT_fobjc_gc_only},
      {OPT_static_libclosure},
      {OPT_fblocks_runtime_optional},
      {OPT_fenable_matrix},
      {OPT_ffixed_point},
      {OPT_fbounds_safety},
      {OPT_fincremental_extensions},
      // Other ABIs.
      {OPT_fcxx_abi_EQ},
      // Since version 17 the changes are to names, which Clang's mangler makes for Tenon.
      {OPT_fclang_abi_compat_EQ, {}, "17 18 19 20 21 22 latest"},
      {OPT_fexperimental_relative_cxx_abi_vtables},
      {OPT_fexperimental_omit_vtable_rtti},
      {OPT_fapple_kext},
      {OPT_fms_kernel},
      {OPT_fctor_dtor_return_this},
      {OPT_fuse_register_sized_bitfield_access},
      {OPT_mlimit_float_precision, "-flimited-precision"},
      {OPT_fforbid_guard_variables},
      {OPT_winx64_eh_unwindv2, {}, "disabled"},
      {OPT_exception_model, "-fsjlj-exceptions, -fseh-exceptions, -fdwarf-exceptions"},
      {OPT_target_abi, "-mabi", "aapcs"},
      {OPT_ForceAAPCSBitfieldLoad},
      {OPT_mvscale_min_EQ, "-msve-vector-bits"},
      // Hardening.
      {OPT_import_call_optimization},
      {OPT_fms_secure_hotpatch_functions_file},
      {OPT_fms_secure_hotpatch_functions_list},
      {OPT_replaceable_function},
      // Whole-program and layout schemes that need more than an option of LLVM's.
      {OPT_fembed_offload_object_EQ},
      {OPT_mlink_bitcode_file},
      {OPT_mlink_builtin_bitcode},
      {OPT_fexperimental_call_graph_section},
      {OPT_fsymbol_partition_EQ},
      {OPT_fvisibility_from_dllstorageclass},
      // Plugins are written against Clang's and LLVM's shared libraries.
      {OPT_load, "-fplugin"},
      {OPT_plugin},
      {OPT_add_plugin},
      {OPT_fpass_plugin_EQ},
      {OPT_analyze, "--analyze"},
      {OPT_fclangir},
  };
  return table;
}

llvm::Error checkLanguage(llvm::StringRef name) {
  // Each may be followed by -cpp-output, which by itself is preprocessed C.
  llvm::StringRef language = name;
  language.consume_back("-cpp-output");
  if (llvm::is_contained({"c", "c++", "c-header", "c++-header", "cpp-output", "assembler-with-cpp",
                          "objective-c", "objective-c++", "objective-c-header",
                          "objective-c++-header", "objc", "objc++", "ir", "precompiled-header"},
                         language))
    return llvm::Error::success();
  return llvm::createStringError("unsupported language '" + name +
                                 "': Tenon compiles C, C++, Objective-C, assembly and LLVM IR");
}

/// Without `-x`, which the driver always gives, a job goes by the suffix of each input.
llvm::Error checkLanguages(const llvm::opt::ArgList &flags) {
  namespace types = clang::driver::types;
  if (const llvm::opt::Arg *language = flags.getLastArg(clang::options::OPT_x))
    return checkLanguage(language->getValue());
  for (const DriverInput &input : inputsOf(flags))
    if (!llvm::is_contained({types::TY_INVALID, types::TY_Object, types::TY_PP_Asm}, input.type))
      if (llvm::Error error = checkLanguage(types::getTypeName(input.type)))
        return error;
  return llvm::Error::success();
}

llvm::Error refuseFlag(llvm::StringRef name) {
  return llvm::createStringError("unsupported option '" + name + "': Tenon does not implement it");
}

/// Whether the flag chooses the C++ ABI, or the kind of exceptions, that the target has anyway.
bool namesTargetsOwn(const llvm::opt::Arg &flag, const llvm::opt::ArgList &args) {
  using enum clang::options::ID;
  const llvm::Triple triple(args.getLastArgValue(OPT_triple));
  if (flag.getOption().matches(OPT_exception_model))
    return flag.containsValue("dwarf") && triple.isOSLinux();
  return flag.getOption().matches(OPT_fcxx_abi_EQ) &&
         flag.containsValue(triple.isOSWindows() ? "microsoft"
                            : triple.isAArch64() ? "aarch64"
                                                 : "itanium");
}

llvm::Error checkFlag(const llvm::opt::Arg &flag, const llvm::opt::ArgList &args) {
  unsigned id = flag.getOption().getID();
  if (id == clang::options::OPT_triple)
    return checkTarget(flag.getValue());
  if (flag.getSpelling().starts_with("-coverage-")) // Clang's table gives these no stable ID.
    return refuseFlag("--coverage, -fprofile-arcs, -ftest-coverage");
  if (flag.getSpelling().starts_with("-fptrauth-"))
    return refuseFlag(flag.getSpelling());
  const Refusal *refusal =
      llvm::find_if(refusals(), [&](const Refusal &entry) { return entry.option == id; });
  const auto isGiven = [&](llvm::StringRef value) {
    return !value.empty() && flag.containsValue(value);
  };
  if (refusal == refusals().end() ||
      llvm::any_of(llvm::split(refusal->harmlessValues, ' '), isGiven) ||
      namesTargetsOwn(flag, args))
    return llvm::Error::success();
  return refuseFlag(refusal->typedAs.empty() ? flag.getAsString(args) : refusal->typedAs.str());
}

} // namespace

llvm::Error checkJobFlags(const llvm::opt::ArgList &flags) {
  // A language explains the flags that the driver adds for it, so it is the better complaint.
  if (llvm::Error error = checkLanguages(flags))
    return error;
  for (const llvm::opt::Arg *flag : flags)
    if (llvm::Error error = checkFlag(*flag, flags))
      return error;
  return llvm::Error::success();
}

llvm::Error checkDriverFlags(const llvm::opt::ArgList &flags) {
  using enum clang::options::ID;
  // GCC's specs choose another C library, or hardening.
  if (const llvm::opt::Arg *specs = flags.getLastArg(OPT_specs_EQ))
    return refuseFlag(specs->getAsString(flags));
  // Given GCC's runtime, the driver has the pragmas ignored.
  if (const llvm::opt::Arg *last = flags.getLastArg(OPT_fopenmp_EQ, OPT_fno_openmp);
      last && last->getOption().matches(OPT_fopenmp_EQ))
    return refuseFlag(last->getAsString(flags));
  return llvm::Error::success();
}

} // namespace tenon::tool
