// The symbols of functions.
#include "lower/symbols/functions.h"

#include "emit/cxx/abi.h"
#include "lower/repair/repairs.h"
#include "lower/symbols/aliases.h"
#include "lower/symbols/attributes.h"
#include "lower/symbols/linkage.h"
#include "lower/symbols/names.h"
#include "lower/symbols/prototype.h"
#include "lower/symbols/queue.h"
#include "lower/symbols/variants.h"
#include "lower/types/types.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "llvm/IR/ValueHandle.h"

namespace tenon::lower {
namespace {

struct FunctionSymbols {
  llvm::DenseMap<clang::GlobalDecl, llvm::WeakTrackingVH> addresses;
};

llvm::GlobalValue *declareDispatcher(Unit &unit, const clang::FunctionDecl *function) {
  const std::string name = dispatcherNameOf(unit, function);
  if (llvm::GlobalValue *known = unit.module.ir.getNamedValue(name))
    return known;
  unit.get<DefinitionQueue>().dispatchers.push_back(function);
  return emit::declareFunction(unit.module, callLayoutOf(unit, function), name);
}

llvm::GlobalValue *declareFunctionSymbol(Unit &unit, clang::GlobalDecl decl) {
  const auto *source = llvm::cast<clang::FunctionDecl>(decl.getDecl());
  if (source->isMultiVersion())
    return declareDispatcher(unit, source);
  const llvm::StringRef name = symbolName(unit, decl);
  llvm::GlobalValue *global = unit.module.ir.getNamedValue(name);
  if (!global)
    global = createFunction(unit, decl, name);
  else if (auto *adopted = llvm::dyn_cast<llvm::Function>(global);
           adopted && adopted->isDeclaration() &&
           adopted->getFunctionType() == functionTypeOf(unit, decl))
    applyDeclarationAttributes(unit, *adopted, decl);
  if (global->isDeclaration())
    applyDeclarationLinkage(unit, *global, source->getMostRecentDecl());
  if (!source->hasBody())
    noteAnnotations(unit, *global, source);
  return global;
}

/// The ABI decides its linkage when it has it defined.
llvm::Constant *declareOnDemandDestructor(Unit &unit, clang::GlobalDecl variant) {
  const auto *destructor = llvm::cast<clang::CXXDestructorDecl>(variant.getDecl());
  emit::cxxAbiOf(unit.module)
      .structors->requireDestructor(importRecord(unit, destructor->getParent()),
                                    variantOf(variant));
  const llvm::StringRef name = symbolName(unit, variant);
  llvm::GlobalValue *known = unit.module.ir.getNamedValue(name);
  return known ? known : createFunction(unit, variant, name);
}

} // namespace

/// The last definition counts, since one may follow GNU C's `extern inline`.
clang::GlobalDecl fullestDeclaration(clang::GlobalDecl decl) {
  const auto *function = llvm::cast<clang::FunctionDecl>(decl.getDecl())->getMostRecentDecl();
  const clang::FunctionDecl *definition = nullptr;
  return decl.getWithDecl(function->hasBody(definition) ? definition : function);
}

llvm::Function *createFunction(Unit &unit, clang::GlobalDecl decl, const llvm::Twine &name) {
  auto *function = llvm::Function::Create(functionTypeOf(unit, decl),
                                          llvm::GlobalValue::ExternalLinkage, name, unit.module.ir);
  applyDeclarationAttributes(unit, *function, decl);
  return function;
}

llvm::Constant *addressOfFunction(Unit &unit, clang::GlobalDecl decl) {
  auto &known = unit.get<FunctionSymbols>().addresses;
  const clang::GlobalDecl key = decl.getCanonicalDecl();
  if (const auto found = known.find(key); found != known.end() && found->second)
    return llvm::cast<llvm::Constant>(found->second);
  if (isMadeOnDemand(unit, decl))
    return declareOnDemandDestructor(unit, decl);
  if (unit.sema)
    defineIfOverlooked(*unit.sema, llvm::cast<clang::FunctionDecl>(decl.getDecl()));
  decl = fullestDeclaration(decl);
  const auto *source = llvm::cast<clang::FunctionDecl>(decl.getDecl());
  llvm::Constant *address = source->hasAttr<clang::WeakRefAttr>()
                                ? addressOfWeakReference(unit, source)
                                : declareFunctionSymbol(unit, decl);
  known[key] = address;
  noteReference(unit, decl);
  return address;
}

} // namespace tenon::lower
