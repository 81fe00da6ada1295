// Reports what LLVM finds wrong, or worth a remark, as Clang diagnostics at the source location.
#include "tool/compile/backend_diagnostics.h"

#include "backend/baseline_choice.h"
#include "tool/compile/baseline_log.h"

#include "clang/Basic/CodeGenOptions.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Metadata.h"
#include "llvm/Support/SourceMgr.h"

namespace tenon::tool {
namespace {

namespace diag = clang::diag;

/// Clang's diagnostics for one kind of problem, which -W flags control.
struct DiagnosticFamily {
  unsigned error;
  unsigned warning;
  unsigned note;

  unsigned operator[](const llvm::DiagnosticInfo &info) const {
    if (info.getSeverity() == llvm::DS_Error)
      return error;
    return info.getSeverity() == llvm::DS_Warning ? warning : note;
  }
};

constexpr DiagnosticFamily assemblyFamily{diag::err_fe_inline_asm, diag::warn_fe_inline_asm,
                                          diag::note_fe_inline_asm};
constexpr DiagnosticFamily unsupportedFamily{diag::err_fe_backend_unsupported,
                                             diag::warn_fe_backend_unsupported,
                                             diag::note_fe_backend_plugin};
constexpr DiagnosticFamily otherFamily{diag::err_fe_backend_plugin, diag::warn_fe_backend_plugin,
                                       diag::note_fe_backend_plugin};

std::string textOf(const llvm::DiagnosticInfo &info) {
  std::string message;
  llvm::raw_string_ostream stream(message);
  llvm::DiagnosticPrinterRawOStream printer(stream);
  info.print(printer);
  return message;
}

class BackendDiagnosticHandler final : public llvm::DiagnosticHandler {
public:
  BackendDiagnosticHandler(clang::CompilerInstance &compiler, ModuleOrigin origin)
      : engine_(compiler.getDiagnostics()), sources_(compiler.getSourceManager()),
        flags_(compiler.getCodeGenOpts()), lowered_(origin == ModuleOrigin::Lowered) {}

  bool isPassedOptRemarkEnabled(llvm::StringRef pass) const override {
    return flags_.OptimizationRemark.patternMatches(pass);
  }
  bool isMissedOptRemarkEnabled(llvm::StringRef pass) const override {
    return flags_.OptimizationRemarkMissed.patternMatches(pass);
  }
  bool isAnalysisRemarkEnabled(llvm::StringRef pass) const override {
    return flags_.OptimizationRemarkAnalysis.patternMatches(pass);
  }
  bool isAnyRemarkEnabled() const override {
    return flags_.OptimizationRemark.hasValidPattern() ||
           flags_.OptimizationRemarkMissed.hasValidPattern() ||
           flags_.OptimizationRemarkAnalysis.hasValidPattern();
  }

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
    if (const auto *assembly = llvm::dyn_cast<llvm::DiagnosticInfoSrcMgr>(&info))
      reportAssembly(*assembly);
    else if (const auto *operand = llvm::dyn_cast<llvm::DiagnosticInfoInlineAsm>(&info))
      engine_.Report(locate(operand->getLocCookie()), assemblyFamily[info])
          << operand->getMsgStr().str();
    else if (const auto *call = llvm::dyn_cast<llvm::DiagnosticInfoDontCall>(&info))
      reportForbiddenCall(*call);
    else if (const auto *frame = llvm::dyn_cast<llvm::DiagnosticInfoStackSize>(&info))
      reportLargeFrame(*frame);
    else if (const auto *unsupported = llvm::dyn_cast<llvm::DiagnosticInfoUnsupported>(&info))
      engine_.Report(locate(*unsupported), unsupportedFamily[info])
          << unsupported->getMessage().str();
    else if (const auto *placed = llvm::dyn_cast<llvm::DiagnosticInfoGenericWithLoc>(&info))
      engine_.Report(locate(*placed), otherFamily[info]) << placed->getMsgStr().str();
    else if (const auto *remark = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&info))
      reportOptimization(*remark);
    else if (const auto *verdict = llvm::dyn_cast<backend::BaselineVerdict>(&info))
      reportVerdict(*verdict);
    else if (info.getSeverity() != llvm::DS_Remark)
      reportOther(info);
    return true;
  }

private:
  clang::SourceLocation locate(std::uint64_t cookie) const {
    if (!lowered_)
      return {};
    return clang::SourceLocation::getFromRawEncoding(
        static_cast<clang::SourceLocation::UIntTy>(cookie));
  }

  clang::SourceLocation locate(const llvm::DiagnosticInfoWithLocationBase &info) const {
    return locate(info.getLocation(), info.getFunction());
  }

  /// The debug location if there is one, else the function's own !srcloc.
  clang::SourceLocation locate(const llvm::DiagnosticLocation &place,
                               const llvm::Function &function) const {
    if (lowered_ && place.isValid()) {
      if (auto file = sources_.getFileManager().getOptionalFileRef(place.getAbsolutePath()))
        if (place.getLine() != 0)
          return sources_.translateFileLineCol(*file, place.getLine(),
                                               std::max(place.getColumn(), 1U));
    }
    if (const llvm::MDNode *node = function.getMetadata("srcloc"))
      if (const auto *cookie = llvm::mdconst::dyn_extract<llvm::ConstantInt>(node->getOperand(0)))
        return locate(cookie->getZExtValue());
    return {};
  }

  /// Makes the assembler's buffer one of Clang's, so that its line can be shown.
  clang::SourceLocation locateInAssembly(const llvm::SMDiagnostic &problem) {
    const llvm::SourceMgr *buffers = problem.getSourceMgr();
    if (!buffers || !problem.getLoc().isValid())
      return {};
    const llvm::MemoryBuffer &text =
        *buffers->getMemoryBuffer(buffers->FindBufferContainingLoc(problem.getLoc()));
    clang::FileID file = sources_.createFileID(
        llvm::MemoryBuffer::getMemBufferCopy(text.getBuffer(), text.getBufferIdentifier()));
    auto offset = static_cast<int>(problem.getLoc().getPointer() - text.getBufferStart());
    return sources_.getLocForStartOfFile(file).getLocWithOffset(offset);
  }

  void reportAssembly(const llvm::DiagnosticInfoSrcMgr &info) {
    clang::SourceLocation statement = locate(info.getLocCookie());
    clang::SourceLocation line = locateInAssembly(info.getSMDiag());
    engine_.Report(statement.isValid() ? statement : line, assemblyFamily[info])
        << info.getSMDiag().getMessage();
    if (statement.isValid() && line.isValid())
      engine_.Report(line, diag::note_fe_inline_asm_here);
  }

  void reportForbiddenCall(const llvm::DiagnosticInfoDontCall &info) {
    unsigned id = info.getSeverity() == llvm::DS_Error ? diag::err_fe_backend_error_attr
                                                       : diag::warn_fe_backend_warning_attr;
    engine_.Report(locate(info.getLocCookie()), id)
        << llvm::demangle(info.getFunctionName()) << info.getNote();
  }

  void reportLargeFrame(const llvm::DiagnosticInfoStackSize &info) {
    engine_.Report(locate(info), diag::warn_fe_frame_larger_than)
        << info.getStackSize() << info.getStackLimit()
        << llvm::demangle(info.getFunction().getName());
  }

  void reportOptimization(const llvm::DiagnosticInfoOptimizationBase &info) {
    // Verbose remarks make sense only when a profile ranks them.
    if (!info.isEnabled() || info.isVerbose())
      return;
    unsigned id = diag::remark_fe_backend_optimization_remark_analysis;
    if (info.getSeverity() != llvm::DS_Remark)
      id = diag::warn_fe_backend_optimization_failure;
    else if (info.isPassed())
      id = diag::remark_fe_backend_optimization_remark;
    else if (info.isMissed())
      id = diag::remark_fe_backend_optimization_remark_missed;
    llvm::StringRef pass = info.getSeverity() == llvm::DS_Remark ? info.getPassName() : "";
    engine_.Report(locate(info), id) << clang::AddFlagValue(pass) << info.getMsg();
  }

  void reportVerdict(const backend::BaselineVerdict &verdict) {
    logBaselineVerdict(engine_,
                       sources_.getBufferOrFake(sources_.getMainFileID()).getBufferIdentifier(),
                       textOf(verdict));
    const auto &refusal = verdict.refusal;
    if (!(refusal ? isMissedOptRemarkEnabled(backend::baselinePassName)
                  : isPassedOptRemarkEnabled(backend::baselinePassName)))
      return;
    const clang::SourceLocation location =
        refusal && refusal->function ? locate(llvm::DebugLoc(refusal->location), *refusal->function)
                                     : sources_.getLocForStartOfFile(sources_.getMainFileID());
    engine_.Report(location, refusal ? diag::remark_fe_backend_optimization_remark_missed
                                     : diag::remark_fe_backend_optimization_remark)
        << clang::AddFlagValue(backend::baselinePassName) << textOf(verdict);
  }

  void reportOther(const llvm::DiagnosticInfo &info) {
    engine_.Report(otherFamily[info]) << textOf(info);
  }

  clang::DiagnosticsEngine &engine_;
  clang::SourceManager &sources_;
  const clang::CodeGenOptions &flags_;
  bool lowered_;
};

} // namespace

std::unique_ptr<llvm::DiagnosticHandler>
createBackendDiagnosticHandler(clang::CompilerInstance &compiler, ModuleOrigin origin) {
  return std::make_unique<BackendDiagnosticHandler>(compiler, origin);
}

} // namespace tenon::tool
