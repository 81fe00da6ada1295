// Clang's names and linkage, in the form in which the C++ ABI asks for them.
#include "lower/symbols/class_symbols.h"

#include "abi/layout/microsoft_tables.h"
#include "emit/cxx/abi.h"
#include "lower/repair/repairs.h"
#include "lower/symbols/class_linkage.h"
#include "lower/symbols/constructor_closures.h"
#include "lower/symbols/names.h"
#include "lower/symbols/prototype.h"
#include "lower/symbols/type_shape.h"
#include "lower/symbols/variants.h"
#include "lower/types/records.h"

#include "clang/AST/Mangle.h"
#include "clang/AST/VTableBuilder.h"
#include "clang/Basic/Thunk.h"

namespace tenon::lower {

namespace {

clang::QualType typeOfHandle(emit::TypeHandle handle) {
  return clang::QualType::getFromOpaquePtr(handle);
}

/// The answers that are found alike under both ABIs.
template <typename Interface, typename Mangler> class CommonSymbols : public Interface {
public:
  explicit CommonSymbols(Unit &unit)
      : unit_(unit), mangler_(llvm::cast<Mangler>(manglerOf(unit))) {}

  std::string functionName(const emit::SlotFunction &slot) override {
    if (slot.thunk.isEmpty())
      return symbolName(unit_, targetOfSlot(unit_, slot)).str();
    clang::ThunkInfo info;
    info.This.NonVirtual = slot.thunk.thisAdjustment.fixed;
    info.Return.NonVirtual = slot.thunk.returnAdjustment.fixed;
    addVirtualAdjustments(info, slot.thunk);
    const clang::CXXMethodDecl *method = declOf(*slot.method);
    makeNameable(method);
    // Only pointer authentication puts the overridden method in a thunk's name.
    constexpr bool omitsOverridden = true;
    return mangledText([&](llvm::raw_ostream &out) {
      if (const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(method))
        mangler_.mangleCXXDtorThunk(destructor, withVariant(method, slot.variant).getDtorType(),
                                    info, omitsOverridden, out);
      else
        mangler_.mangleThunk(method, info, omitsOverridden, out);
    });
  }
  emit::TypeHandle typeOf(const abi::Record &record) override {
    return handleOf(unit_.ast.getCanonicalTagType(declOf(record)));
  }
  std::string typeInfoName(emit::TypeHandle type) override {
    return mangledText([&](auto &out) { mangler_.mangleCXXRTTI(typeOfHandle(type), out); });
  }
  std::string decoratedName(emit::TypeHandle type) override {
    return mangledText([&](auto &out) { mangler_.mangleCXXRTTIName(typeOfHandle(type), out); });
  }

  emit::TypeShape shapeOf(emit::TypeHandle type) override {
    return shapeOfType(unit_, typeOfHandle(type));
  }

protected:
  virtual void addVirtualAdjustments(clang::ThunkInfo &info, const abi::Thunk &thunk) = 0;

  Unit &unit_;
  Mangler &mangler_;
};

class ItaniumSymbols final
    : public CommonSymbols<emit::itanium::Symbols, clang::ItaniumMangleContext> {
public:
  using CommonSymbols::CommonSymbols;

  bool tablesHaveTypeInfo() override { return unit_.language.RTTI; }
  emit::SymbolTraits tableTraits(const abi::Record &record) override {
    if (copiesItaniumTables(unit_, classOf(record)))
      return {.linkage = llvm::GlobalValue::AvailableExternallyLinkage};
    return traitsOfItaniumTables(unit_, classOf(record));
  }
  emit::SymbolTraits typeInfoTraits(emit::TypeHandle type) override {
    return traitsOfItaniumTypeInfo(unit_, typeOfHandle(type));
  }

  /// The mangler gives the symbol of the text, which is the text after a prefix.
  std::string decoratedName(emit::TypeHandle type) override {
    return CommonSymbols::decoratedName(type).substr(llvm::StringRef("_ZTS").size());
  }

  std::string vtableName(const abi::Record &record) override {
    return mangledText([&](auto &out) { mangler_.mangleCXXVTable(classOf(record), out); });
  }
  std::string vttName(const abi::Record &record) override {
    return mangledText([&](auto &out) { mangler_.mangleCXXVTT(classOf(record), out); });
  }
  std::string constructionVtableName(const abi::Record &record, abi::Subobject base) override {
    return mangledText([&](auto &out) {
      mangler_.mangleCXXCtorVTable(classOf(record), static_cast<int64_t>(base.offset),
                                   classOf(*base.record), out);
    });
  }

private:
  void addVirtualAdjustments(clang::ThunkInfo &info, const abi::Thunk &thunk) override {
    info.This.Virtual.Itanium = {thunk.thisAdjustment.vcallOffsetOffset};
    info.Return.Virtual.Itanium = {thunk.returnAdjustment.vbaseOffsetOffset};
  }
};

class MicrosoftSymbols final
    : public CommonSymbols<emit::microsoft::Symbols, clang::MicrosoftMangleContext> {
public:
  using CommonSymbols::CommonSymbols;

  bool tablesHaveTypeInfo() override { return unit_.language.RTTIData; }
  emit::SymbolTraits tableTraits(const abi::Record &record) override {
    return traitsOfMicrosoftTables(classOf(record));
  }
  emit::SymbolTraits typeInfoTraits(emit::TypeHandle type) override {
    return traitsOfMicrosoftTypeInfo(typeOfHandle(type));
  }

  std::string vftableName(const abi::Record &record, const abi::TablePointer &vfptr) override {
    for (const abi::Vftable &table : abi::vftablesOf(unit_.module.model, record))
      if (table.isAmbiguous && table.pointer.offset == vfptr.offset)
        unit_.error(declOf(record)->getLocation(),
                    "the Microsoft ABI cannot give '" + record.name +
                        "' a vftable: two of its bases override a method of '" +
                        vfptr.introducer->name + "' with different covariant results");
    return mangledText(
        [&](auto &out) { mangler_.mangleCXXVFTable(classOf(record), pathOf(vfptr), out); });
  }
  std::string vbtableName(const abi::Record &record, const abi::TablePointer &vbptr) override {
    return mangledText(
        [&](auto &out) { mangler_.mangleCXXVBTable(classOf(record), pathOf(vbptr), out); });
  }
  std::string locatorName(const abi::Record &record, const abi::TablePointer &vfptr) override {
    return mangledText([&](auto &out) {
      mangler_.mangleCXXRTTICompleteObjectLocator(classOf(record), pathOf(vfptr), out);
    });
  }
  std::string hierarchyName(const abi::Record &record) override {
    return mangledText(
        [&](auto &out) { mangler_.mangleCXXRTTIClassHierarchyDescriptor(classOf(record), out); });
  }
  std::string baseArrayName(const abi::Record &record) override {
    return mangledText(
        [&](auto &out) { mangler_.mangleCXXRTTIBaseClassArray(classOf(record), out); });
  }
  std::string baseDescriptorName(const emit::microsoft::BasePlacement &base) override {
    return mangledText([&](auto &out) {
      mangler_.mangleCXXRTTIBaseClassDescriptor(classOf(*base.record), base.offset,
                                                base.vbptrOffset, base.vbtableOffset, base.flags,
                                                out);
    });
  }

  emit::microsoft::VcallThunk vcallThunkOf(const abi::Method &method, uint64_t slot) override {
    clang::MethodVFTableLocation location;
    location.Index = slot;
    const clang::CXXMethodDecl *decl = declOf(method);
    return {.name = mangledText(
                [&](auto &out) { mangler_.mangleVirtualMemPtrThunk(decl, location, out); }),
            .convention = prototypeOf(unit_, decl).layout->signature.convention,
            .isLocal = !decl->isExternallyVisible()};
  }

  emit::TypeHandle withBarePointee(emit::TypeHandle pointer) override {
    const clang::QualType type = typeOfHandle(pointer);
    const clang::QualType pointee = type->getPointeeType().getUnqualifiedType();
    if (const auto *member = type->getAs<clang::MemberPointerType>())
      return handleOf(unit_.ast.getMemberPointerType(pointee, member->getQualifier(),
                                                     member->getMostRecentCXXRecordDecl()));
    return handleOf(unit_.ast.getPointerType(pointee));
  }

  emit::TypeHandle pointerTo(const abi::Record *record) override {
    return handleOf(record ? unit_.ast.getPointerType(typeOfHandle(typeOf(*record)))
                           : unit_.ast.VoidPtrTy);
  }

  std::string throwInfoName(emit::TypeHandle type, emit::microsoft::PointeeQualifiers qualifiers,
                            uint32_t catchableCount) override {
    return mangledText([&](auto &out) {
      mangler_.mangleCXXThrowInfo(typeOfHandle(type), qualifiers.isConst, qualifiers.isVolatile,
                                  qualifiers.isUnaligned, catchableCount, out);
    });
  }

  std::string catchableArrayName(emit::TypeHandle type, uint32_t catchableCount) override {
    return mangledText([&](auto &out) {
      mangler_.mangleCXXCatchableTypeArray(typeOfHandle(type), catchableCount, out);
    });
  }

  std::string catchableTypeName(const emit::microsoft::CatchableType &catchable) override {
    const clang::QualType type = typeOfHandle(catchable.type);
    const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
    const clang::GlobalDecl copier =
        record ? exceptionCopierOf(unit_, record) : clang::GlobalDecl();
    return mangledText([&](auto &out) {
      mangler_.mangleCXXCatchableType(
          type, llvm::cast_or_null<clang::CXXConstructorDecl>(copier.getDecl()),
          copier ? copier.getCtorType() : clang::Ctor_Complete, catchable.size, catchable.offset,
          catchable.vbptrOffset, catchable.vbtableOffset, out);
    });
  }

private:
  void addVirtualAdjustments(clang::ThunkInfo &info, const abi::Thunk &thunk) override {
    const abi::ThisAdjustment &self = thunk.thisAdjustment;
    const abi::ReturnAdjustment &result = thunk.returnAdjustment;
    info.This.Virtual.Microsoft = {self.vtordispOffset, self.vbptrOffset, self.vbtableOffset};
    info.Return.Virtual.Microsoft = {result.vbptrOffset, result.vbtableIndex};
    info.Method = thunk.slotMethod ? declOf(*thunk.slotMethod) : nullptr;
  }

  static llvm::SmallVector<const clang::CXXRecordDecl *, 2>
  pathOf(const abi::TablePointer &pointer) {
    llvm::SmallVector<const clang::CXXRecordDecl *, 2> path;
    for (const abi::Record *base : pointer.mangledPath)
      path.push_back(classOf(*base));
    return path;
  }
};

} // namespace

std::unique_ptr<emit::itanium::Symbols> makeItaniumSymbols(Unit &unit) {
  return std::make_unique<ItaniumSymbols>(unit);
}

std::unique_ptr<emit::microsoft::Symbols> makeMicrosoftSymbols(Unit &unit) {
  return std::make_unique<MicrosoftSymbols>(unit);
}

llvm::Constant *addressOfTypeInfo(Unit &unit, clang::QualType type) {
  return emit::cxxAbiOf(unit.module).types->typeInfo(handleOf(type));
}

clang::GlobalDecl exceptionCopierOf(Unit &unit, const clang::CXXRecordDecl *record) {
  const clang::CXXConstructorDecl *constructor =
      unit.ast.getCopyConstructorForExceptionObject(const_cast<clang::CXXRecordDecl *>(record));
  if (!constructor)
    return {};
  return {constructor,
          needsCopyingClosure(constructor) ? clang::Ctor_CopyingClosure : clang::Ctor_Complete};
}

} // namespace tenon::lower
