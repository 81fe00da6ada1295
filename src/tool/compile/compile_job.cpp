// A -cc1 job: preprocesses, checks or compiles one file.
#include "tool/compile/compile_job.h"

#include "backend/target.h"
#include "lower/repair/repairer.h"
#include "tool/cache/header_cache.h"
#include "tool/compile/generate_action.h"
#include "tool/compile/llvm_flags.h"
#include "tool/compile/module_refusal.h"
#include "tool/compile/processor_lists.h"
#include "tool/parse/nesting_limit.h"
#include "tool/support/cl_warnings.h"
#include "tool/support/file_roles.h"
#include "tool/support/installation.h"
#include "tool/support/message.h"
#include "tool/support/output_files.h"
#include "tool/support/pending_output.h"
#include "tool/xref/recording.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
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
std::unique_ptr<clang::FrontendAction> createAction(clang::frontend::ActionKind kind,
                                                    const CommandLine &job) {
  using enum clang::frontend::ActionKind;
  switch (kind) {
  case EmitObj:
    return createGenerateAction(backend::OutputKind::Object, job);
  case EmitAssembly:
    return createGenerateAction(backend::OutputKind::Assembly, job);
  case EmitBC:
    return createGenerateAction(backend::OutputKind::Bitcode, job);
  case EmitLLVM:
    return createGenerateAction(backend::OutputKind::TextualIR, job);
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
  clang::DiagnosticsEngine earlyEngine(clang::DiagnosticIDs::create(), plainStyle, &early,
                                       /*ShouldOwnClient=*/false);
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  bool valid = clang::CompilerInvocation::CreateFromArgs(*invocation, arguments, earlyEngine,
                                                         executablePath().c_str());
  if (invocation->getHeaderSearchOpts().ResourceDir.empty())
    invocation->getHeaderSearchOpts().ResourceDir = clangResourceDirectory();

  auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  compiler->createVirtualFileSystem(notingInputs(), &early);
  compiler->createDiagnostics();
  early.FlushDiagnostics(compiler->getDiagnostics());
  if (!valid || compiler->getDiagnostics().hasErrorOccurred())
    return nullptr;
  return compiler;
}

/// Limits nesting, and runs checks whose errors keep the action from writing anything.
class CheckedAction final : public clang::WrapperFrontendAction {
public:
  CheckedAction(std::unique_ptr<clang::FrontendAction> action,
                std::unique_ptr<clang::ASTConsumer> check)
      : WrapperFrontendAction(std::move(action)), check_(std::move(check)) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef file) override {
    std::unique_ptr<clang::ASTConsumer> own =
        WrapperFrontendAction::CreateASTConsumer(compiler, file);
    std::vector<std::unique_ptr<clang::ASTConsumer>> all;
    if (check_)
      all.push_back(std::move(check_));
    if (compiler.getLangOpts().CPlusPlus)
      all.push_back(lower::createRepairer());
    if (compiler.getLangOpts().CPlusPlusModules)
      all.push_back(createModuleRefusal());
    if (!own || all.empty())
      return own;
    all.push_back(std::move(own));
    return std::make_unique<clang::MultiplexConsumer>(std::move(all));
  }

  /// A precompiled header that is the input belongs to this action, and the base class would drop
  /// it.
  bool BeginSourceFileAction(clang::CompilerInstance &compiler) override {
    std::unique_ptr<clang::ASTUnit> tree = takeCurrentASTUnit();
    const bool hasBegun = WrapperFrontendAction::BeginSourceFileAction(compiler);
    const bool fits = !tree || isForTarget(*tree, compiler);
    setCurrentInput(getCurrentInput(), std::move(tree));
    return hasBegun && fits;
  }

  static bool isForTarget(const clang::ASTUnit &tree, const clang::CompilerInstance &compiler) {
    const llvm::Triple &triple = tree.getASTContext().getTargetInfo().getTriple();
    if (triple == compiler.getTarget().getTriple())
      return true;
    clang::DiagnosticsEngine &diagnostics = compiler.getDiagnostics();
    diagnostics.Report(
        diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error,
                                    "the precompiled header was made for %0: give the same target"))
        << triple.str();
    return false;
  }

  void ExecuteAction() override {
    if (clang::CompilerInstance &compiler = getCompilerInstance(); compiler.hasPreprocessor()) {
      followWarningPragmas(compiler.getPreprocessor());
      if (!usesPreprocessorOnly())
        limitNesting(compiler.getPreprocessor());
    }
    WrapperFrontendAction::ExecuteAction();
  }

  std::unique_ptr<clang::ASTConsumer> check_;
};

/// Refuses what only the job's parsed flags show.
llvm::Error checkInputs(const clang::CompilerInstance &compiler) {
  const clang::LangOptions &language = compiler.getLangOpts();
  if (language.ObjC && language.ObjCRuntime.getKind() != clang::ObjCRuntime::GCC)
    return llvm::createStringError("unsupported Objective-C runtime: give -fobjc-runtime=gcc");
  if (language.EHAsynch && !llvm::Triple(compiler.getTargetOpts().Triple).isOSWindows())
    return llvm::createStringError("unsupported option '-fasync-exceptions': it is for Windows");
  // Microsoft's member pointers reach their slots through thunks that cannot say which they use.
  if (compiler.getCodeGenOpts().VirtualFunctionElimination &&
      llvm::Triple(compiler.getTargetOpts().Triple).isOSWindows())
    return llvm::createStringError(
        "unsupported option '-fvirtual-function-elimination': it is for Linux");
  return llvm::Error::success();
}

/// `check`, if there is one, sees the syntax tree before the job's own action does.
bool executeOn(clang::CompilerInstance &compiler, const CommandLine &job,
               std::unique_ptr<clang::ASTConsumer> check) {
  std::unique_ptr<clang::FrontendAction> action =
      createAction(compiler.getFrontendOpts().ProgramAction, job);
  if (!action) {
    reportError("unsupported kind of output: Tenon preprocesses, checks, precompiles headers and "
                "generates code");
    return false;
  }
  if (job.has(OptionId::Xref))
    action = withRecording(std::move(action), compiler, job.value(OptionId::Xref));
  action = std::make_unique<CheckedAction>(std::move(action), std::move(check));
  compiler.setOutputManager(makeOutputBackend());
  const bool succeeded = compiler.ExecuteAction(*action);
  llvm::BuryPointer(std::move(action));
  return succeeded;
}

/// Does the job, and reports its time as -ftime-trace and -ftime-report ask.
int executeTimed(clang::CompilerInstance &compiler, const CommandLine &job) {
  const clang::FrontendOptions &options = compiler.getFrontendOpts();
  if (!options.TimeTracePath.empty())
    llvm::timeTraceProfilerInitialize(options.TimeTraceGranularity, "tenon",
                                      options.TimeTraceVerbose);
  llvm::TimePassesIsEnabled = compiler.getCodeGenOpts().TimePasses;
  bool succeeded = false;
  {
    llvm::TimeTraceScope trace("ExecuteCompiler");
    const auto execute = [&](clang::CompilerInstance &each,
                             std::unique_ptr<clang::ASTConsumer> check) {
      return executeOn(each, job, std::move(check));
    };
    succeeded = job.has(OptionId::HeaderCache) && compileWithHeaderCache(compiler, execute);
    if (!succeeded) {
      const llvm::TimeTraceScope timing("CompilePlainly");
      succeeded = execute(compiler, nullptr);
    }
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

int runCompileJob(const CommandLine &job) {
  for (const std::string &path : job.values(OptionId::LaterOutput))
    if (llvm::Error error = claimOutput(path))
      return reportError(llvm::toString(std::move(error)));
  std::unique_ptr<clang::CompilerInstance> compiler = createCompiler(job.wordsForClang());
  if (!compiler)
    return EXIT_FAILURE;
  if (llvm::Error error = checkInputs(*compiler))
    return reportError(llvm::toString(std::move(error)));
  if (asksAboutProcessors(*compiler)) {
    llvm::Error error = answerAboutProcessors(*compiler);
    return error ? reportError(llvm::toString(std::move(error))) : EXIT_SUCCESS;
  }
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
  int status = executeTimed(*compiler, job);
  for (PendingOutput &output : sideOutputs)
    if (llvm::Error error = output.keep())
      status = reportError(llvm::toString(std::move(error)));
  llvm::BuryPointer(std::move(compiler));
  return status;
}

} // namespace tenon::tool
