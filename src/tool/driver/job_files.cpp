// The files that a command and its jobs name, of which no output may be an input.
#include "tool/driver/job_files.h"

#include "tool/support/file_roles.h"

#include "clang/Options/Options.h"

namespace tenon::tool {

llvm::Error noteFilesOfCommand(const llvm::opt::ArgList &flags) {
  using enum clang::options::ID;
  for (const llvm::opt::Arg *flag :
       flags.filtered(OPT_INPUT, OPT__DASH_DASH, OPT_include, OPT_imacros, OPT_include_pch,
                      OPT_config, OPT_fsanitize_ignorelist_EQ, OPT__SLASH_Tc, OPT__SLASH_Tp))
    for (const char *path : flag->getValues())
      noteInput(path);
  return claimNamedOutputs(flags);
}

llvm::Error claimNamedOutputs(const llvm::opt::ArgList &flags) {
  using enum clang::options::ID;
  for (const llvm::opt::Arg *flag :
       flags.filtered(OPT_o, OPT_MJ, OPT_fproc_stat_report_EQ, OPT_dependency_file,
                      OPT_dependency_dot, OPT_header_include_file, OPT_split_dwarf_output,
                      OPT_ftime_trace_EQ, OPT_opt_record_file, OPT_stack_usage_file,
                      OPT_diagnostic_serialized_file, OPT_diagnostic_log_file, OPT_stats_file))
    if (llvm::Error error = claimOutput(flag->getValue()))
      return error;
  return llvm::Error::success();
}

} // namespace tenon::tool
