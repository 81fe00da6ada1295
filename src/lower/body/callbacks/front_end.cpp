// What the C++ ABI asks of the compiler. Any tier of `body` may call into `emit`, and so reach
// this.
#include "lower/body/callbacks/front_end.h"

#include "emit/cxx/thunks.h"
#include "lower/body/recursion.h"
#include "lower/repair/repairs.h"
#include "lower/symbols/attributes.h"
#include "lower/symbols/class_symbols.h"
#include "lower/symbols/constructor_closures.h"
#include "lower/symbols/functions.h"
#include "lower/symbols/names.h"
#include "lower/symbols/prototype.h"
#include "lower/symbols/variants.h"
#include "lower/types/records.h"

namespace tenon::lower {
namespace {

class ClangFrontEnd final : public emit::FrontEnd {
public:
  explicit ClangFrontEnd(Unit &unit) : unit_(unit) {}

  bool isAbstract(const abi::Record &record) override { return classOf(record)->isAbstract(); }

  bool makesArraysOf(const abi::Record &record) override {
    return unit_.ast.classNeedsVectorDeletingDestructor(classOf(record));
  }

  bool destructorMayThrow(const abi::Record &record) override {
    const clang::CXXDestructorDecl *destructor = classOf(record)->getDestructor();
    if (!destructor || unit_.language.EHAsynch)
      return true;
    const auto *prototype = destructor->getType()->castAs<clang::FunctionProtoType>();
    return clang::isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) ||
           !prototype->isNothrow();
  }

  llvm::Constant *addressOfDestructor(const abi::Record &record, abi::Variant variant) override {
    return addressOfFunction(unit_, structorFor(unit_, destructorOf(record), variant));
  }

  void callDestructor(emit::FunctionBuilder &function, const emit::DestructorCall &call) override {
    emitDestructorCall(static_cast<Body &>(function), call);
  }

  /// The complete destructor goes in and out of DLLs with the one that the source declares.
  void defineDestructor(const abi::Record &record, abi::Variant variant,
                        const emit::SymbolTraits &traits) override {
    const clang::CXXDestructorDecl *destructor = destructorOf(record)->getCanonicalDecl();
    const clang::GlobalDecl decl = withVariant(destructor, variant);
    llvm::Function &function = declareLike(decl, symbolName(unit_, decl));
    const bool isComplete = variant == abi::Variant::Complete;
    if (isComplete && destructor->hasAttr<clang::DLLImportAttr>())
      return function.setDLLStorageClass(llvm::GlobalValue::DLLImportStorageClass);
    if (!isComplete)
      lookUpDeallocators(*unit_.sema, destructor);
    emit::applyTraits(
        function,
        isComplete && destructor->hasAttr<clang::DLLExportAttr>()
            ? emit::SymbolTraits{.linkage = llvm::GlobalValue::WeakODRLinkage, .isExported = true}
            : traits);
    function.setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    applyDefinitionAttributes(unit_, function, decl);
    emitDestructorOnDemand(unit_, function, decl);
  }

  llvm::Constant *addressOfExceptionCopier(const abi::Record &record) override {
    const clang::GlobalDecl copier = exceptionCopierOf(unit_, classOf(record));
    if (!copier)
      return nullptr;
    if (copier.getCtorType() == clang::Ctor_CopyingClosure)
      return addressOfConstructorClosure(unit_, copier);
    return addressOfFunction(unit_, copier);
  }

  llvm::Constant *addressOfTarget(const emit::SlotFunction &slot) override {
    const clang::GlobalDecl target = targetOfSlot(unit_, slot);
    const llvm::StringRef name = symbolName(unit_, target);
    // Every method takes `this`, so one without parameters is the table's stand-in.
    const llvm::Function *known = unit_.module.ir.getFunction(name);
    if (known && known->arg_empty() && hasCompleteSignature(unit_, target))
      declareLike(target, name);
    return addressOfFunction(unit_, target);
  }

  std::optional<emit::ThunkShell> declareThunk(const emit::SlotFunction &slot,
                                               llvm::StringRef name) override {
    const clang::GlobalDecl target = targetOfSlot(unit_, slot);
    emit::ThunkShell shell{.function = nullptr,
                           .layout = &callLayoutOf(unit_, target),
                           .isLocal = !declOf(*slot.method)->isExternallyVisible()};
    if (hasCompleteSignature(unit_, target)) {
      shell.function = &declareLike(target, name);
      applyThunkAttributes(unit_, *shell.function, target);
      return shell;
    }
    shell.layout = &emit::opaqueThunkLayout(unit_.module, shell.layout->signature.convention);
    shell.function = emit::declareFunction(unit_.module, *shell.layout, "");
    emit::takeSymbol(*shell.function, name);
    applyThunkAttributes(unit_, *shell.function, {});
    return shell;
  }

  void refuseThunk(const emit::SlotFunction &slot) override {
    unit_.error(declOf(*slot.method)->getLocation(),
                "a thunk cannot adjust the result of this method without its definition");
  }

  void decorate(llvm::Function &function) override {
    applyDefinitionAttributes(unit_, function, {});
  }

private:
  /// Declares `name` with the signature and attributes of `decl`.
  llvm::Function &declareLike(clang::GlobalDecl decl, llvm::StringRef name) {
    llvm::Function *function = emit::declareFunction(unit_.module, callLayoutOf(unit_, decl), "");
    applyDeclarationAttributes(unit_, *function, decl);
    emit::takeSymbol(*function, name);
    return *function;
  }

  Unit &unit_;
};

} // namespace

std::unique_ptr<emit::FrontEnd> makeFrontEnd(Unit &unit) {
  return std::make_unique<ClangFrontEnd>(unit);
}

} // namespace tenon::lower
