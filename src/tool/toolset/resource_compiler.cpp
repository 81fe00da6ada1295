// `tenon rc`: Tenon preprocesses a resource script, and llvm-rc compiles the result.
#include "tool/toolset/resource_compiler.h"

#include "tool/command/help.h"
#include "tool/command/microsoft_words.h"
#include "tool/support/output_files.h"
#include "tool/support/scratch_files.h"
#include "tool/toolset/llvm_tools.h"
#include "tool/toolset/resource_statements.h"

#include "clang/Basic/MakeSupport.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

llvm::Error writeDependencies(const ResourceJob &job, const std::set<std::string> &files) {
  llvm::SmallString<256> rule;
  clang::quoteMakeTarget(job.output, rule);
  rule += ':';
  for (const std::string &file : files) {
    rule += " \\\n  ";
    clang::quoteMakeTarget(file, rule);
  }
  rule += '\n';
  return writeWholeFile(job.dependencyFile, rule);
}

/// Returns the bytes of the .res file.
llvm::Expected<std::string> compileStatements(const ResourceStatements &statements,
                                              const ResourceJob &job) {
  ScratchFiles scratch;
  llvm::Expected<std::string> input = scratch.create("rc", statements.text);
  if (!input)
    return input;
  llvm::Expected<std::string> output = scratch.create("res");
  if (!output)
    return output;
  std::vector<std::string> arguments{
      "/no-preprocess", "/X", "/C", std::to_string(statements.codePage), "/FO", *output};
  llvm::append_range(arguments, job.backEndFlags);
  arguments.insert(arguments.end(), {"--", *input});
  if (llvm::Error error = runLlvmTool("llvm-rc", arguments))
    return llvm::createFileError(job.script, std::move(error));
  return readWholeFile(*output);
}

} // namespace

llvm::Error compileResources(const ResourceJob &job) {
  if (const std::error_code code =
          llvm::sys::fs::access(job.script, llvm::sys::fs::AccessMode::Exist))
    return llvm::createFileError(job.script, code);
  llvm::Expected<PreprocessedScript> script = preprocessScript(job);
  if (!script)
    return script.takeError();
  llvm::Expected<std::string> compiled = compileStatements(statementsOf(*script, job), job);
  if (!compiled)
    return compiled.takeError();
  if (!job.dependencyFile.empty())
    if (llvm::Error error = writeDependencies(job, script->files))
      return error;
  return writeWholeFile(job.output, *compiled);
}

llvm::Error runResourceCompiler(const CommandLine &line) {
  if (line.operands.size() != 1)
    return llvm::createStringError(withPointerToHelp(*line.subcommand, "expected one script"));
  const std::string script = withForwardSlashes(line.operands.front());
  llvm::SmallString<128> usual(script);
  llvm::sys::path::replace_extension(usual, "res");
  ResourceJob job{.script = script,
                  .output = withForwardSlashes(line.value(OptionId::Output, usual)),
                  .dependencyFile = line.value(OptionId::DependencyFile).str()};
  for (const Setting &setting : line.settings) {
    const std::string value = setting.value.value_or("").str();
    if (setting.id == OptionId::Define || setting.id == OptionId::Undefine)
      job.macros.push_back((setting.id == OptionId::Define ? "-D" : "-U") + value);
    else if (setting.id == OptionId::IncludePath)
      job.directories.push_back(withForwardSlashes(value));
    else if (setting.id == OptionId::Language)
      job.backEndFlags.insert(job.backEndFlags.end(), {"/L", value});
    else if (setting.id == OptionId::TerminateStrings)
      job.backEndFlags.emplace_back("/N");
    else if (setting.id == OptionId::CodePage &&
             llvm::StringRef(value).getAsInteger(10, job.codePage))
      return llvm::createStringError("'" + value + "' is not the number of a code page");
  }
  if (!line.has(OptionId::NoIncludeVariable))
    llvm::append_range(job.directories, directoriesInVariable("INCLUDE"));
  return compileResources(job);
}

} // namespace tenon::tool
