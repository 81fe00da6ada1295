// Checks what the C API derives from declarations against Clang: symbols, class facts and tables.
#include "abi/api/handles.h"
#include "abi/mangle/itanium_names.h"
#include "abi/mangle/microsoft_names.h"
#include "abi/source/types.h"
#include "checks.h"
#include "lower/symbols/names.h"
#include "lower/types/records.h"
#include "lower/types/types.h"
#include "translator.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Mangle.h"
#include "clang/AST/VTableBuilder.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"

#include <map>

namespace tenon::oracle {
namespace {

using Stream = llvm::raw_ostream;
using Mangling = llvm::function_ref<void(Stream &)>;

class LibraryChecker : public clang::ConstDynamicRecursiveASTVisitor {
public:
  explicit LibraryChecker(lower::Unit &unit)
      : unit_(unit), translator_(unit.ast), mangler_(unit.ast.createMangleContext()) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitFunctionDecl(const clang::FunctionDecl *decl) override {
    if (llvm::isa<clang::CXXDeductionGuideDecl>(decl) || decl->isDeleted() || !begin(decl))
      return true;
    const tenon_function *function = translator_.function(decl);
    auto expectVariant = [&](tenon_variant variant, clang::GlobalDecl global) {
      expect(tenon_function_symbol(function, variant), [&](Stream &out) { mangle(global, out); });
    };
    if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(decl)) {
      expectVariant(TENON_COMPLETE, {constructor, clang::Ctor_Complete});
      expectVariant(TENON_BASE, {constructor, clang::Ctor_Base});
    } else if (const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(decl)) {
      bool isBase = unit_.isMicrosoft() && destructor->getParent()->getNumVBases() == 0;
      expectVariant(TENON_COMPLETE, {destructor, isBase ? clang::Dtor_Base : clang::Dtor_Complete});
      expectVariant(TENON_BASE, {destructor, clang::Dtor_Base});
      if (destructor->isVirtual())
        expectVariant(TENON_DELETING, {destructor, clang::Dtor_Deleting});
    } else {
      expectVariant(TENON_COMPLETE, decl);
    }
    return true;
  }

  bool VisitVarDecl(const clang::VarDecl *decl) override {
    if (decl->isFileVarDecl() && begin(decl))
      expect(tenon_variable_symbol(translator_.variable(decl)),
             [&](Stream &out) { mangle(decl, out); });
    if (decl->isStaticLocal() && decl->isExternallyVisible() && !decl->isTemplated() &&
        seen_.contains(llvm::cast<clang::Decl>(decl->getDeclContext())->getCanonicalDecl()) &&
        decl->getTLSKind() == clang::VarDecl::TLS_None && seen_.insert(decl).second)
      checkStaticLocal(decl);
    return true;
  }

  bool VisitCXXRecordDecl(const clang::CXXRecordDecl *decl) override {
    if (!decl->isCompleteDefinition() || decl->isLocalClass() || !begin(decl))
      return true;
    const tenon_class *described = translator_.defined(decl);
    if (tenon_class_table_count(described) < 0) {
      expect(nullptr, [](Stream &out) { out << "a complete class"; });
      return true;
    }
    const abi::Class &ours = *abi::unwrap(described);
    checkFacts(*ours.record, lower::importRecord(unit_, decl));
    if (decl->hasNameForLinkage())
      checkTypeSymbols(*ours.type, unit_.ast.getCanonicalTagType(decl));
    if (decl->isDynamicClass())
      unit_.isMicrosoft() ? checkMicrosoftTables(ours, decl) : checkItaniumTables(ours, decl);
    return true;
  }

  size_t count = 0;

private:
  /// Whether `decl` has a symbol that other units can name.
  bool begin(const clang::NamedDecl *decl) {
    if (decl->isTemplated() || decl->isImplicit() || !decl->hasExternalFormalLinkage() ||
        !decl->isExternallyVisible() ||
        unit_.ast.getSourceManager().isInSystemHeader(decl->getLocation()) ||
        !seen_.insert(decl->getCanonicalDecl()).second)
      return false;
    location_ = decl->getLocation();
    ++count;
    return true;
  }

  void mangle(clang::GlobalDecl global, Stream &out) {
    const auto *decl = llvm::cast<clang::NamedDecl>(global.getDecl());
    if (mangler_->shouldMangleDeclName(decl))
      mangler_->mangleName(global, out);
    else
      out << unit_.ast.getTargetInfo().getUserLabelPrefix() << lower::symbolName(unit_, global);
  }

  void expect(const char *ours, Mangling mangling) {
    std::string theirs;
    llvm::raw_string_ostream out(theirs);
    mangling(out);
    llvm::StringRef symbol = llvm::StringRef(theirs).ltrim('\1');
    const char *error = tenon_error(translator_.context);
    if (!ours || symbol != ours)
      unit_.error(location_, llvm::Twine("\nTenon: ") +
                                 (ours    ? ours
                                  : error ? error
                                          : "nothing") +
                                 "\nClang: " + symbol);
  }
  void expect(const std::string &ours, Mangling mangling) { expect(ours.c_str(), mangling); }

  void checkStaticLocal(const clang::VarDecl *decl) {
    location_ = decl->getLocation();
    ++count;
    const tenon_variable *variable = translator_.staticLocal(decl);
    expect(tenon_variable_symbol(variable), [&](Stream &out) { mangle(decl, out); });
    expect(tenon_variable_guard_symbol(variable), [&](Stream &out) {
      if (auto *microsoft = llvm::dyn_cast<clang::MicrosoftMangleContext>(mangler_.get()))
        microsoft->mangleThreadSafeStaticGuardVariable(
            decl, unit_.ast.getStaticLocalNumber(decl) - 1, out);
      else
        mangler_->mangleStaticGuardVariable(decl, out);
    });
  }

  void checkFacts(const abi::Record &ours, const abi::Record &theirs) {
    auto summary = [&](const abi::Record &record, Stream &out) {
      const abi::ClassFacts &facts = record.facts;
      out << "size " << record.layout.size << ", as a base " << record.layout.nonVirtualSize
          << ", alignment " << record.layout.alignment << ", methods " << record.methods.size()
          << ", registers " << facts.canPassInRegisters << ", trivial destructor "
          << facts.hasTrivialDestructor;
      if (unit_.isMicrosoft())
        out << ", plain " << facts.isPlainForMicrosoftReturn;
    };
    std::string text;
    llvm::raw_string_ostream out(text);
    summary(ours, out);
    expect(text, [&](Stream &stream) { summary(theirs, stream); });
    if (unit_.isMicrosoft())
      expect(std::to_string(static_cast<int>(abi::inheritanceOf(abi::classOf(ours)))),
             [&](Stream &stream) { stream << static_cast<int>(theirs.facts.inheritance); });
  }

  void checkTypeSymbols(const abi::SourceType &ours, clang::QualType type) {
    expect(tenon_type_info_symbol(abi::wrap(&ours)),
           [&](Stream &out) { mangler_->mangleCXXRTTI(type, out); });
    if (!unit_.isMicrosoft())
      return;
    namespace names = abi::microsoft;
    auto &mangler = llvm::cast<clang::MicrosoftMangleContext>(*mangler_);
    const clang::CXXRecordDecl *decl = type->getAsCXXRecordDecl();
    expect(names::typeInfoText(ours), [&](Stream &out) { mangler.mangleCXXRTTIName(type, out); });
    expect(names::hierarchySymbol(*ours.owner),
           [&](Stream &out) { mangler.mangleCXXRTTIClassHierarchyDescriptor(decl, out); });
    expect(names::baseArraySymbol(*ours.owner),
           [&](Stream &out) { mangler.mangleCXXRTTIBaseClassArray(decl, out); });
    expect(names::baseDescriptorSymbol(*ours.owner, 16, -1, 0, 64), [&](Stream &out) {
      mangler.mangleCXXRTTIBaseClassDescriptor(decl, 16, -1, 0, 64, out);
    });
    expect(names::throwInfoSymbol(ours, {.isConst = true}, 2),
           [&](Stream &out) { mangler.mangleCXXThrowInfo(type, true, false, false, 2, out); });
    expect(names::catchableArraySymbol(ours, 2),
           [&](Stream &out) { mangler.mangleCXXCatchableTypeArray(type, 2, out); });
    expect(names::catchableTypeSymbol(ours, "", 24, 0, 8, 4), [&](Stream &out) {
      mangler.mangleCXXCatchableType(type, nullptr, clang::Ctor_Complete, 24, 0, 8, 4, out);
    });
  }

  /// Compares the functions in `entries` with those of `layout`.
  void checkEntries(llvm::ArrayRef<tenon_entry> entries, const clang::VTableLayout &layout) {
    expect(std::to_string(entries.size()),
           [&](Stream &out) { out << layout.vtable_components().size(); });
    std::map<uint64_t, clang::ThunkInfo> thunks(layout.vtable_thunks().begin(),
                                                layout.vtable_thunks().end());
    uint64_t index = 0;
    for (const auto &[entry, component] : llvm::zip(entries, layout.vtable_components())) {
      const clang::ThunkInfo &thunk = thunks[index++];
      if (!component.isUsedFunctionPointerKind() || component.getFunctionDecl()->isPureVirtual() ||
          component.getFunctionDecl()->isDeleted())
        continue;
      clang::GlobalDecl global = component.getGlobalDecl(unit_.isMicrosoft());
      expect(entry.symbol, [&](Stream &out) {
        if (thunk.isEmpty())
          mangle(global, out);
        else if (const auto *destructor =
                     llvm::dyn_cast<clang::CXXDestructorDecl>(global.getDecl()))
          mangler_->mangleCXXDtorThunk(destructor, global.getDtorType(), thunk, true, out);
        else
          mangler_->mangleThunk(component.getFunctionDecl(), thunk, true, out);
      });
    }
  }

  void checkItaniumTables(const abi::Class &ours, const clang::CXXRecordDecl *decl) {
    auto &mangler = llvm::cast<clang::ItaniumMangleContext>(*mangler_);
    std::vector<tenon_entry> entries;
    for (int64_t index = 0; index < tenon_class_table_count(abi::wrap(&ours)); ++index) {
      const tenon_table &table = *tenon_class_table(abi::wrap(&ours), index);
      expect(table.symbol, [&](Stream &out) { mangler.mangleCXXVTable(decl, out); });
      entries.insert(entries.end(), table.entries, table.entries + table.entry_count);
    }
    checkEntries(entries, llvm::cast<clang::ItaniumVTableContext>(unit_.ast.getVTableContext())
                              ->getVTableLayout(decl));
    expect(abi::itanium::vttSymbol(ours), [&](Stream &out) { mangler.mangleCXXVTT(decl, out); });
    for (const auto &[base, specifier] : llvm::zip(ours.record->bases, decl->bases()))
      expect(abi::itanium::constructionVtableSymbol(ours, {base.record, 8}), [&](Stream &out) {
        mangler.mangleCXXCtorVTable(decl, 8, specifier.getType()->getAsCXXRecordDecl(), out);
      });
  }

  void checkMicrosoftTables(const abi::Class &ours, const clang::CXXRecordDecl *decl) {
    auto &mangler = llvm::cast<clang::MicrosoftMangleContext>(*mangler_);
    auto &context = *llvm::cast<clang::MicrosoftVTableContext>(unit_.ast.getVTableContext());
    size_t index = 0;
    for (const auto &pointer : context.getVFPtrOffsets(decl)) {
      const tenon_table *table = tenon_class_table(abi::wrap(&ours), index++);
      expect(table ? table->symbol : nullptr,
             [&](Stream &out) { mangler.mangleCXXVFTable(decl, pointer->MangledPath, out); });
      if (!table)
        return;
      expect(table->entries->symbol, [&](Stream &out) {
        mangler.mangleCXXRTTICompleteObjectLocator(decl, pointer->MangledPath, out);
      });
      checkEntries({table->entries, table->entry_count},
                   context.getVFTableLayout(decl, pointer->FullOffsetInMDC));
    }
    for (const auto &pointer : context.enumerateVBTables(decl)) {
      const tenon_table *table = tenon_class_table(abi::wrap(&ours), index++);
      expect(table ? table->symbol : nullptr,
             [&](Stream &out) { mangler.mangleCXXVBTable(decl, pointer->MangledPath, out); });
    }
    expect(std::to_string(tenon_class_table_count(abi::wrap(&ours))),
           [&](Stream &out) { out << index; });
    for (const clang::CXXMethodDecl *method : decl->methods()) {
      if (!method->isVirtual() || llvm::isa<clang::CXXDestructorDecl>(method))
        continue;
      const tenon_member_pointer *pointer =
          tenon_member_pointer_method(translator_.function(method));
      expect(pointer ? pointer->symbol : nullptr, [&](Stream &out) {
        mangler.mangleVirtualMemPtrThunk(method, context.getMethodVFTableLocation(method), out);
      });
    }
  }

  lower::Unit &unit_;
  Translator translator_;
  std::unique_ptr<clang::MangleContext> mangler_;
  llvm::DenseSet<const clang::Decl *> seen_;
  clang::SourceLocation location_;
};

} // namespace

size_t checkLibrary(lower::Unit &unit) {
  LibraryChecker checker(unit);
  checker.TraverseDecl(unit.ast.getTranslationUnitDecl());
  return checker.count;
}

} // namespace tenon::oracle
