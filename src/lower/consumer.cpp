// The entry to lowering: Clang's AST in, an LLVM module out.
#include "lower/consumer.h"

#include "emit/core/faults/faults.h"
#include "emit/cxx/abi.h"
#include "emit/cxx/table_access.h"
#include "lower/body/access/alias_info.h"
#include "lower/body/core/expr/real_conversions.h"
#include "lower/body/features/blocks/blocks.h"
#include "lower/constant/code_addresses.h"
#include "lower/debug/debug.h"
#include "lower/debug/precompiled_imports.h"
#include "lower/symbols/class_linkage.h"
#include "lower/symbols/linkage.h"
#include "lower/types/types.h"
#include "lower/unit/definitions.h"
#include "lower/unit/emitters.h"
#include "lower/unit/method_definitions.h"
#include "lower/unit/module_flags.h"
#include "lower/unit/objc_implementations.h"
#include "lower/unit/precompiled_object.h"
#include "lower/unit/startup.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/TimeProfiler.h"

namespace tenon::lower {
namespace {

/// Nothing is lowered until the whole unit is parsed: only then is every declaration's linkage,
/// type and definition final.
class LoweringConsumer final : public clang::ASTConsumer {
public:
  LoweringConsumer(clang::CompilerInstance &compiler, llvm::Module &module)
      : compiler_(compiler), module_(module) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    decls_.insert(decls_.end(), group.begin(), group.end());
    return true;
  }
  void HandleInlineFunctionDefinition(clang::FunctionDecl *function) override {
    // Other inline functions are found when they are used.
    if (function->hasAttrs())
      decls_.push_back(function);
  }
  void HandleTagDeclDefinition(clang::TagDecl *tag) override {
    if (compiler_.getLangOpts().MSVCCompat && !tag->isDependentContext())
      for (clang::Decl *member : tag->decls())
        if (llvm::isa<clang::VarDecl>(member))
          decls_.push_back(member);
  }
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *variable) override {
    decls_.push_back(variable);
  }
  void CompleteTentativeDefinition(clang::VarDecl *variable) override {
    decls_.push_back(variable);
  }
  void HandleVTable(clang::CXXRecordDecl *record) override { classes_.push_back(record); }

  void HandleTranslationUnit(clang::ASTContext &ast) override {
    if (ast.getDiagnostics().hasErrorOccurred())
      return;
    const llvm::TimeTraceScope timing("Lowering");
    const std::shared_ptr<abi::Model> model =
        createModel(ast, abi::Dialect::Platform, &compiler_.getCodeGenOpts());
    emit::ModuleBuilder builder(module_, *model);
    Unit unit(ast, compiler_.getCodeGenOpts(), builder);
    unit.sema = &compiler_.getSema();
    const Unit::Binding<BlockAddresses> blocks(unit, {{}, addressOfGlobalBlock});
    installCxxAbi(unit);
    configureExceptions(unit);
    builder.get<emit::TableAccessTag>().tbaa = vtableAccessTag(unit);
    describePrecompiledImports(unit);
    notePrecompiledObject(unit, compiler_.getPreprocessorOpts());
    orderPrecompiledDefinitions(unit);
    emitDefinitions(unit);
    finishStatics(unit);
    emitDefinitions(unit);
    finishObjC(unit);
    defineBFloatSupport(unit);
    finishDefinitions(unit);
    describeMacros(unit, compiler_.getPreprocessor());
    finishDebugInfo(unit);
    emit::finishFaultCoverage(builder, unit.isOptimizing() ? emit::FaultLoops::AreOutlined
                                                           : emit::FaultLoops::StayInPlace);
    describeErrno(unit);
    emitModuleFlags(unit);
    markLocalSymbols(unit);
  }

private:
  /// Definitions are emitted, and variables initialised, in the order in which they come. A
  /// precompiled header gives those of the global namespace before the others, and some only after
  /// the first of the file's own.
  void orderPrecompiledDefinitions(Unit &unit) {
    const clang::SourceManager &sources = unit.ast.getSourceManager();
    const auto isOrdered = [](const clang::Decl *decl) {
      if (!decl->isFromASTFile() || decl->getLocation().isInvalid())
        return false;
      if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
        return !function->isTemplateInstantiation();
      const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl);
      return variable && !clang::isTemplateInstantiation(variable->getTemplateSpecializationKind());
    };
    auto places = llvm::make_filter_range(decls_, isOrdered);
    std::vector<const clang::Decl *> ordered(places.begin(), places.end());
    llvm::sort(ordered, [&](const clang::Decl *left, const clang::Decl *right) {
      return sources.isBeforeInTranslationUnit(left->getLocation(), right->getLocation());
    });
    llvm::copy(ordered, places.begin());
    for (const clang::Decl *decl : ordered)
      if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl))
        reserveInitializationOrder(unit, variable);
  }

  /// Reading a precompiled header on demand can add declarations at any time.
  void emitDefinitions(Unit &unit) {
    do {
      for (; visited_ < decls_.size(); ++visited_)
        noteTopLevelDecl(unit, decls_[visited_]);
      for (const clang::CXXRecordDecl *record : std::exchange(classes_, {}))
        requireTables(unit, record);
    } while (emitPendingDefinitions(unit) || emit::definePendingClassData(unit.module) ||
             definePendingClosures(unit) || visited_ < decls_.size());
  }

  clang::CompilerInstance &compiler_;
  llvm::Module &module_;
  std::vector<const clang::Decl *> decls_;
  size_t visited_ = 0;
  std::vector<const clang::CXXRecordDecl *> classes_;
};

} // namespace

std::unique_ptr<clang::ASTConsumer> createConsumer(clang::CompilerInstance &compiler,
                                                   llvm::Module &module) {
  return std::make_unique<LoweringConsumer>(compiler, module);
}

} // namespace tenon::lower
