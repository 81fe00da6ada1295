// The names of symbols.
#include "lower/symbols/names.h"

#include "lower/repair/repairs.h"

#include "clang/AST/Mangle.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/StringSaver.h"

namespace tenon::lower {
namespace {

struct SymbolNames {
  explicit SymbolNames(Unit &unit) : mangler(unit.ast.createMangleContext()) {}

  std::unique_ptr<clang::MangleContext> mangler;
  llvm::BumpPtrAllocator storage;
  llvm::DenseMap<clang::GlobalDecl, llvm::StringRef> names;
  unsigned staticLocals = 0;
};

/// An asm label may come on any declaration, and the later ones inherit it. One that follows a
/// function's definition comes too late.
const clang::NamedDecl *namingDeclaration(const clang::NamedDecl *decl) {
  const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl);
  const clang::FunctionDecl *definition = function ? function->getDefinition() : nullptr;
  return definition && !definition->isInlined() ? definition : decl->getMostRecentDecl();
}

/// Profilers know this form, in which the digits come from the name of the source file.
std::string uniqueSuffixOf(Unit &unit) {
  llvm::SmallString<128> path(unit.module.ir.getSourceFileName());
  unit.language.remapPathPrefix(path);
  const llvm::APInt hash(128, llvm::MD5::hash(llvm::arrayRefFromStringRef(path)).digest(), 16);
  return ".__uniq." + llvm::toString(hash, 10, /*Signed=*/false);
}

/// The mangler writes this too, but only in the names that it is asked for.
llvm::StringRef conventionPrefixOf(const Unit &unit, const clang::NamedDecl *decl) {
  const clang::FunctionType *type =
      llvm::isa<clang::FunctionDecl>(decl) ? decl->getFunctionType() : nullptr;
  if (!type || type->getCallConv() != clang::CC_X86RegCall)
    return {};
  return unit.language.RegCall4 ? "__regcall4__" : "__regcall3__";
}

} // namespace

std::string mangledText(llvm::function_ref<void(llvm::raw_ostream &)> mangle) {
  std::string text;
  llvm::raw_string_ostream out(text);
  mangle(out);
  return text;
}

clang::MangleContext &manglerOf(Unit &unit) {
  return *unit.get<SymbolNames>().mangler;
}

llvm::StringRef symbolName(Unit &unit, clang::GlobalDecl decl) {
  auto &symbols = unit.get<SymbolNames>();
  const clang::GlobalDecl key = decl.getCanonicalDecl();
  if (const auto found = symbols.names.find(key); found != symbols.names.end())
    return found->second;
  const clang::NamedDecl *named = namingDeclaration(llvm::cast<clang::NamedDecl>(decl.getDecl()));
  makeNameable(named);
  llvm::SmallString<256> name;
  llvm::raw_svector_ostream out(name);
  const auto *variable = llvm::dyn_cast<clang::VarDecl>(named);
  if (symbols.mangler->shouldMangleDeclName(named))
    symbols.mangler->mangleName(decl.getWithDecl(named), out);
  else if (variable && variable->isStaticLocal())
    // C leaves these unnamed, and several may be spelt alike.
    out << named->getName() << '.' << symbols.staticLocals++;
  else
    out << conventionPrefixOf(unit, named) << named->getName();
  if (unit.options.UniqueInternalLinkageNames && llvm::isa<clang::FunctionDecl>(named) &&
      !named->isExternallyVisible() && !named->hasAttr<clang::AsmLabelAttr>())
    out << uniqueSuffixOf(unit);
  return symbols.names[key] = llvm::StringSaver(symbols.storage).save(name.str());
}

std::string dispatcherNameOf(Unit &unit, const clang::FunctionDecl *function) {
  // Only among x86's `target` versions does the default have the function's own symbol.
  std::string symbol = symbolName(unit, function).str();
  const clang::TargetInfo &target = unit.ast.getTargetInfo();
  if (function->isTargetClonesMultiVersion() || target.getTriple().isAArch64())
    return symbol;
  if (target.supportsIFunc())
    return symbol + ".ifunc";
  const bool isIntels =
      function->isCPUDispatchMultiVersion() || function->isCPUSpecificMultiVersion();
  return isIntels ? symbol : symbol + ".resolver";
}

} // namespace tenon::lower
