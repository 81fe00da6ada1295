// A -cc1 job: preprocesses, checks or compiles one file.
#include "tool/compile/compile_job.h"

#include "backend/target.h"
#include "tool/cache/header_cache.h"
#include "tool/compile/generate_action.h"
#include "tool/compile/llvm_flags.h"
#include "tool/compile/nesting_limit.h"
#include "tool/installation.h"
#include "tool/message.h"
#include "tool/output_files.h"
#include "tool/pending_output.h"
#include "tool/xref/recording.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "llvm/Pass.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/Timer.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <cstdlib>
#include <deque>

namespace tenon::tool {
namespace {

/// Returns null for an action that Tenon lacks.
std::unique_ptr<clang::FrontendAction> createAction(clang::frontend::ActionKind kind) {
  using enum clang::frontend::ActionKind;
  switch (kind) {
  case EmitObj:
    return createGenerateAction(backend::OutputKind::Object);
  case EmitAssembly:
    return createGenerateAction(backend::OutputKind::Assembly);
  case EmitBC:
    return createGenerateAction(backend::OutputKind::Bitcode);
  case EmitLLVM:
    return createGenerateAction(backend::OutputKind::TextualIR);
  case PrintPreprocessedInput:
    return std::make_unique<clang::PrintPreprocessedAction>();
  case RunPreprocessorOnly:
    return std::make_unique<clang::PreprocessOnlyAction>();
  case ParseSyntaxOnly:
    return std::make_unique<clang::SyntaxOnlyAction>();
  case GeneratePCH:
    return std::make_unique<clang::GeneratePCHAction>();
  case VerifyPCH:
    return std::make_unique<clang::VerifyPCHAction>();
  case ASTDump:
    return std::make_unique<clang::ASTDumpAction>();
  case ASTPrint:
    return std::make_unique<clang::ASTPrintAction>();
  case DumpTokens:
    return std::make_unique<clang::DumpTokensAction>();
  default:
    return nullptr;
  }
}

/// Returns null after reporting errors in the arguments.
std::unique_ptr<clang::CompilerInstance> createCompiler(llvm::ArrayRef<const char *> arguments) {
  // The arguments say how diagnostics look, so those about the arguments wait in a buffer.
  clang::DiagnosticOptions plainStyle;
  clang::TextDiagnosticBuffer early;
  clang::DiagnosticsEngine earlyEngine(clang::DiagnosticIDs::create(), plainStyle, &early, false);
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  bool valid = clang::CompilerInvocation::CreateFromArgs(*invocation, arguments, earlyEngine,
                                                         executablePath().c_str());
  if (invocation->getHeaderSearchOpts().ResourceDir.empty())
    invocation->getHeaderSearchOpts().ResourceDir = clangResourceDirectory();

  auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  compiler->createVirtualFileSystem(llvm::vfs::getRealFileSystem(), &early);
  compiler->createDiagnostics();
  early.FlushDiagnostics(compiler->getDiagnostics());
  if (!valid || compiler->getDiagnostics().hasErrorOccurred())
    return nullptr;
  return compiler;
}

class NestingLimitedAction final : public clang::WrapperFrontendAction {
public:
  using WrapperFrontendAction::WrapperFrontendAction;

private:
  void ExecuteAction() override {
    if (!usesPreprocessorOnly() && getCompilerInstance().hasPreprocessor())
      limitNesting(getCompilerInstance().getPreprocessor());
    WrapperFrontendAction::ExecuteAction();
  }
};

/// The flags of Tenon's own, of which the driver may put one after Clang's.
struct JobExtras {
  bool usesHeaderCache = false;
  llvm::StringRef xrefDatabase;
};

JobExtras takeJobExtras(llvm::ArrayRef<const char *> &arguments) {
  llvm::StringRef last = arguments.empty() ? "" : arguments.back();
  JobExtras extras;
  extras.usesHeaderCache = last == headerCacheFlag;
  if (last.consume_front(xrefFlagPrefix))
    extras.xrefDatabase = last;
  arguments = arguments.drop_back(extras.usesHeaderCache || !extras.xrefDatabase.empty());
  return extras;
}

bool executeOn(clang::CompilerInstance &compiler, const JobExtras &extras) {
  std::unique_ptr<clang::FrontendAction> action =
      createAction(compiler.getFrontendOpts().ProgramAction);
  if (!action) {
    reportError("unsupported kind of output: Tenon preprocesses, checks, precompiles headers and "
                "generates code");
    return false;
  }
  if (!extras.xrefDatabase.empty())
    action = withRecording(std::move(action), compiler, extras.xrefDatabase);
  action = std::make_unique<NestingLimitedAction>(std::move(action));
  compiler.setOutputManager(makeOutputBackend());
  const bool succeeded = compiler.ExecuteAction(*action);
  llvm::BuryPointer(std::move(action));
  return succeeded;
}

/// Does the job, and reports its time as -ftime-trace and -ftime-report ask.
int executeTimed(clang::CompilerInstance &compiler, const JobExtras &extras) {
  const clang::FrontendOptions &options = compiler.getFrontendOpts();
  if (!options.TimeTracePath.empty())
    llvm::timeTraceProfilerInitialize(options.TimeTraceGranularity, "tenon",
                                      options.TimeTraceVerbose);
  llvm::TimePassesIsEnabled = compiler.getCodeGenOpts().TimePasses;
  bool succeeded = false;
  {
    llvm::TimeTraceScope trace("ExecuteCompiler");
    const auto execute = [&](clang::CompilerInstance &each) { return executeOn(each, extras); };
    succeeded =
        (extras.usesHeaderCache && compileWithHeaderCache(compiler, execute)) || execute(compiler);
  }
  if (llvm::TimePassesIsEnabled)
    llvm::TimerGroup::printAll(llvm::errs());
  if (llvm::timeTraceProfilerEnabled()) {
    llvm::Error error = llvm::timeTraceProfilerWrite(options.TimeTracePath, options.OutputFile);
    llvm::timeTraceProfilerCleanup();
    if (error)
      return reportError(llvm::toString(std::move(error)));
  }
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace

int runCompileJob(llvm::ArrayRef<const char *> arguments) {
  const JobExtras extras = takeJobExtras(arguments);
  std::unique_ptr<clang::CompilerInstance> compiler = createCompiler(arguments);
  if (!compiler)
    return EXIT_FAILURE;
  // The parser needs the assembler for Microsoft's __asm blocks.
  backend::registerTarget(llvm::Triple(compiler->getTargetOpts().Triple));
  if (!applyLLVMFlags(compiler->getFrontendOpts().LLVMArgs))
    return EXIT_FAILURE;
  // Clang's own care for outputs does not extend to these.
  std::deque<PendingOutput> sideOutputs;
  for (std::string *path :
       {&compiler->getDependencyOutputOpts().OutputFile, &compiler->getFrontendOpts().TimeTracePath,
        &compiler->getCodeGenOpts().StackUsageOutput, &compiler->getCodeGenOpts().OptRecordFile})
    sideOutputs.emplace_back(*path);
  int status = executeTimed(*compiler, extras);
  for (PendingOutput &output : sideOutputs)
    if (llvm::Error error = output.keep())
      status = reportError(llvm::toString(std::move(error)));
  llvm::BuryPointer(std::move(compiler));
  return status;
}

} // namespace tenon::tool
