// The names by which the link-time optimiser knows classes, and where each may be derived from.
#include "lower/symbols/table_types.h"

#include "emit/cxx/table_types.h"
#include "lower/symbols/names.h"
#include "lower/types/records.h"

#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"
#include "llvm/ADT/SetVector.h"

namespace tenon::lower {
namespace {

using Reach = emit::TableTypes::Reach;

struct LinkTimeNames {
  llvm::DenseMap<const clang::Type *, llvm::Metadata *> byType;
};

/// The names are those in Clang's bitcode. A type of this unit's own has one that equals no other.
llvm::Metadata *linkTimeNameOf(Unit &unit, clang::QualType type) {
  type = type.getCanonicalType().getUnqualifiedType();
  llvm::Metadata *&name = unit.get<LinkTimeNames>().byType[type.getTypePtr()];
  if (name)
    return name;
  if (!clang::isExternallyVisible(type->getLinkage()))
    return name = llvm::MDNode::getDistinct(unit.module.context, {});
  return name = llvm::MDString::get(unit.module.context, mangledText([&](llvm::raw_ostream &out) {
                                      manglerOf(unit).mangleCanonicalTypeName(type, out);
                                      if (type->isMemberPointerType())
                                        out << ".virtual";
                                    }));
}

bool isInStandardLibrary(const clang::CXXRecordDecl *record) {
  const clang::DeclContext *outermost = record;
  while (!outermost->getParent()->getRedeclContext()->isTranslationUnit())
    outermost = outermost->getParent();
  const auto *space = llvm::dyn_cast<clang::NamespaceDecl>(outermost);
  return space && (space->getName() == "std" || space->getName() == "stdext");
}

/// The standard library derives from its own classes in code that LTO does not see.
Reach reachOfClass(Unit &unit, const clang::CXXRecordDecl *record) {
  if (!record->isExternallyVisible())
    return Reach::Unit;
  if (record->hasAttr<clang::LTOVisibilityPublicAttr>() || record->hasAttr<clang::UuidAttr>() ||
      record->hasAttr<clang::DLLExportAttr>() || record->hasAttr<clang::DLLImportAttr>() ||
      isInStandardLibrary(record))
    return Reach::Anywhere;
  return unit.module.ir.getTargetTriple().isOSBinFormatCOFF() ||
                 record->getVisibility() == clang::HiddenVisibility
             ? Reach::LinkedFile
             : Reach::AnywhereUnlessLinkerDenies;
}

class ClangTableTypes final : public emit::TableTypes {
public:
  ClangTableTypes(Unit &unit, Calls calls) : TableTypes(calls), unit_(unit) {}

  llvm::Metadata *nameOf(const abi::Record &record) override {
    return linkTimeNameOf(unit_, unit_.ast.getCanonicalTagType(classOf(record)));
  }
  Reach reachOf(const abi::Record &record) override { return reachOfClass(unit_, classOf(record)); }

  /// An override may differ from what it overrides in its result and in `noexcept`.
  llvm::SmallVector<llvm::Metadata *, 2> namesOfPointersTo(const abi::Record &record,
                                                           const abi::Method &method) override {
    clang::ASTContext &ast = unit_.ast;
    llvm::SmallVector<llvm::Metadata *, 2> names;
    llvm::SmallSetVector<const clang::CXXMethodDecl *, 4> methods;
    methods.insert(declOf(method));
    for (size_t index = 0; index < methods.size(); ++index) {
      const clang::QualType type = methods[index]->getType();
      methods.insert_range(methods[index]->overridden_methods());
      for (const clang::QualType form : {type, ast.getFunctionTypeWithExceptionSpec(type, {})})
        names.push_back(
            linkTimeNameOf(unit_, ast.getMemberPointerType(form, std::nullopt, classOf(record))));
    }
    return names;
  }

private:
  Unit &unit_;
};

} // namespace

void installTableTypes(Unit &unit) {
  using enum emit::TableTypes::Calls;
  const clang::CodeGenOptions &options = unit.options;
  if (options.WholeProgramVTables)
    unit.module.ir.addModuleFlag(llvm::Module::Error, "Virtual Function Elim",
                                 options.VirtualFunctionElimination);
  // What calls say must be taken out again by the linker's passes, or by those that speculate. A
  // unit with /EHa never reaches the linker as IR.
  const bool isLinked = options.PrepareForLTO && !unit.language.EHAsynch;
  const bool isWhole = isLinked && options.LTOUnit && options.WholeProgramVTables;
  const bool speculates = !options.PrepareForLTO && options.DevirtualizeSpeculatively &&
                          unit.isOptimizing() && !options.DisableLLVMPasses;
  if (!options.LTOUnit && !options.DevirtualizeSpeculatively)
    return;
  const auto calls = isWhole && options.VirtualFunctionElimination ? NameSlot
                     : isWhole || speculates                       ? NameClass
                                                                   : Plain;
  unit.module.get<emit::TableTyping>().types = std::make_unique<ClangTableTypes>(unit, calls);
}

llvm::Metadata *nameOfMethodPointer(Unit &unit, clang::QualType type) {
  const emit::TableTypes *types = unit.module.get<emit::TableTyping>().types.get();
  if (!types || types->calls != emit::TableTypes::Calls::NameSlot)
    return nullptr;
  const auto *record = type->castAs<clang::MemberPointerType>()->getMostRecentCXXRecordDecl();
  return reachOfClass(unit, record) >= Reach::LinkedFile ? linkTimeNameOf(unit, type) : nullptr;
}

} // namespace tenon::lower
