// The front-end action that generates code: source or IR in, lowering, then the back end.
#include "tool/compile/generate_action.h"

#include "base/check.h"
#include "lower/consumer.h"
#include "tool/compile/backend_crash_note.h"
#include "tool/compile/backend_diagnostics.h"
#include "tool/compile/backend_options.h"
#include "tool/support/encoding.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/LTO/LTOBackend.h"
#include "llvm/Support/SourceMgr.h"

namespace tenon::tool {
namespace {

class GenerateAction final : public clang::ASTFrontendAction {
public:
  GenerateAction(backend::OutputKind kind, const CommandLine &job) : kind_(kind), job_(job) {}

  bool hasIRSupport() const override { return true; }

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef file) override {
    context_.setDiscardValueNames(compiler.getCodeGenOpts().DiscardValueNames);
    module_ = std::make_unique<llvm::Module>(file, context_);
    module_->setTargetTriple(compiler.getTarget().getTriple());
    module_->setDataLayout(compiler.getTarget().getDataLayoutString());
    return lower::createConsumer(compiler, *module_);
  }

  void ExecuteAction() override {
    clang::CompilerInstance &compiler = getCompilerInstance();
    bool isIR = getCurrentFileKind().getLanguage() == clang::Language::LLVM_IR;
    context_.setDiagnosticHandler(createBackendDiagnosticHandler(
        compiler, isIR ? ModuleOrigin::ReadAsIR : ModuleOrigin::Lowered));
    if (isIR)
      readModule();
    else
      ASTFrontendAction::ExecuteAction();
    if (compiler.getDiagnostics().hasErrorOccurred())
      return;
    check(module_ != nullptr, "an input without errors has become a module");
    backend::Options options = backendOptions(compiler);
    // A unit that takes no part in link-time optimisation gives the linker an ordinary object.
    if (kind_ == backend::OutputKind::Bitcode && compiler.getCodeGenOpts().PrepareForLTO &&
        options.lto == backend::LinkTimeOptimization::None)
      kind_ = backend::OutputKind::Object;
    options.verify |= isIR;
    options.allowsBaseline = !job_.has(OptionId::NoBaseline);
    const BackendCrashNote crashNote(*module_, isIR ? nullptr : &compiler.getSourceManager());
    if (llvm::Error error = writeOutput(options)) {
      const std::string message = llvm::toString(std::move(error));
      if (!isIR)
        abortIfInvalid(message);
      report({}, message);
    }
  }

  void readModule() {
    clang::CompilerInstance &compiler = getCompilerInstance();
    clang::SourceManager &sources = compiler.getSourceManager();
    llvm::SMDiagnostic problem;
    const llvm::MemoryBufferRef file = sources.getBufferOrFake(sources.getMainFileID());
    if (!compiler.getCodeGenOpts().ThinLTOIndexFile.empty())
      return readThinModule(file);
    module_ = llvm::parseIR({withoutByteOrderMark(file.getBuffer()), file.getBufferIdentifier()},
                            problem, context_);
    if (!module_) {
      clang::SourceLocation location;
      if (problem.getLineNo() > 0)
        location = sources.translateLineCol(sources.getMainFileID(), problem.getLineNo(),
                                            problem.getColumnNo() + 1);
      report(location, problem.getMessage());
      return;
    }
    const llvm::Triple &triple = compiler.getTarget().getTriple();
    if (module_->getTargetTriple() != triple)
      compiler.getDiagnostics().Report(clang::diag::warn_fe_override_module) << triple.str();
    module_->setTargetTriple(triple);
  }

  /// A second module in the file, which holds the virtual tables, is the link's own to compile.
  void readThinModule(llvm::MemoryBufferRef file) {
    context_.enableDebugTypeODRUniquing();
    llvm::Expected<llvm::BitcodeModule> thin = llvm::lto::findThinLTOModule(file);
    if (llvm::Error error = thin ? thin->parseModule(context_).moveInto(module_) : thin.takeError())
      report({}, "'" + file.getBufferIdentifier().str() +
                     "' is no bitcode for ThinLTO: " + llvm::toString(std::move(error)));
  }

  /// Lets the back end reuse the memory of the tree, which lowers the peak.
  void releaseSyntaxTree() {
    clang::CompilerInstance &compiler = getCompilerInstance();
    if (!compiler.hasASTContext() || !compiler.getCodeGenOpts().ClearASTBeforeBackend)
      return;
    compiler.setSema(nullptr);
    compiler.setASTConsumer(nullptr);
    compiler.getASTContext().cleanup();
    compiler.getASTContext().getAllocator().Reset();
  }

  /// The compiler instance renames the files into place once no error has occurred.
  llvm::Error writeOutput(backend::Options &options) {
    clang::CompilerInstance &compiler = getCompilerInstance();
    const clang::CodeGenOptions &flags = compiler.getCodeGenOpts();
    if (llvm::StringRef list = flags.BBSections; list.consume_front("list=")) {
      auto blocks = compiler.getVirtualFileSystem().getBufferForFile(list);
      if (!blocks)
        return llvm::createFileError(list, blocks.getError());
      options.target.BBSectionsFuncListBuf = std::move(*blocks);
    }
    bool binary = kind_ == backend::OutputKind::Object || kind_ == backend::OutputKind::Bitcode;
    std::unique_ptr<llvm::raw_pwrite_stream> stream = compiler.createDefaultOutputFile(binary);
    const auto openBeside = [&](const std::string &path, backend::OutputKind kind) {
      return path.empty() || kind_ != kind
                 ? nullptr
                 : compiler.createOutputFile(path, /*Binary=*/true, /*RemoveFileOnSignal=*/true,
                                             /*UseTemporary=*/true);
    };
    const auto splitDwarf = openBeside(flags.SplitDwarfOutput, backend::OutputKind::Object);
    const auto thinLink = openBeside(flags.ThinLinkBitcodeFile, backend::OutputKind::Bitcode);
    if (compiler.getDiagnostics().hasErrorOccurred())
      return llvm::Error::success();

    check(stream != nullptr, "an output that cannot be opened has been reported");
    llvm::Expected<llvm::LLVMRemarkFileHandle> record =
        llvm::setupLLVMOptimizationRemarks(context_, flags.OptRecordFile, flags.OptRecordPasses,
                                           flags.OptRecordFormat, /*RemarksWithHotness=*/false);
    if (!record)
      return record.takeError();
    if (*record)
      (*record)->keep();
    return backend::compileModule(*module_, options,
                                  {kind_, *stream, splitDwarf.get(), thinLink.get()},
                                  [&] { releaseSyntaxTree(); });
  }

  /// IR that lowering made and the verifier rejects is Tenon's fault, not the user's.
  void abortIfInvalid(llvm::StringRef message) const {
    if (!llvm::verifyModule(*module_))
      return;
    const auto isInvalid = [](const llvm::Function &function) {
      return llvm::verifyFunction(function);
    };
    const auto culprit = llvm::find_if(*module_, isInvalid);
    const std::string name = culprit == module_->end() ? "" : culprit->getName().str();
    const llvm::PrettyStackTraceFormat activity("verifying function \"%s\"", name.c_str());
    llvm::reportFatalInternalError(message);
  }

  void report(clang::SourceLocation location, llvm::StringRef message) {
    clang::DiagnosticsEngine &diagnostics = getCompilerInstance().getDiagnostics();
    diagnostics.Report(location, diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
        << message;
  }

  backend::OutputKind kind_;
  const CommandLine &job_;
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
};

} // namespace

std::unique_ptr<clang::FrontendAction> createGenerateAction(backend::OutputKind kind,
                                                            const CommandLine &job) {
  return std::make_unique<GenerateAction>(kind, job);
}

} // namespace tenon::tool
