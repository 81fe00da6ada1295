// Names and linkage for the C API, from the library's own manglers.
#include "emit/api/symbols.h"

#include "abi/mangle/itanium_names.h"
#include "abi/mangle/microsoft_names.h"
#include "emit/api/implicit_members.h"

namespace tenon::emit::api {

namespace {

using TypeKind = abi::SourceType::Kind;

const abi::SourceType &sourceTypeOf(TypeHandle handle) {
  return *static_cast<const abi::SourceType *>(handle);
}

bool isPointerOfEitherKind(const abi::SourceType &type) {
  return type.is(TypeKind::Pointer) || type.is(TypeKind::MemberPointer);
}

bool leadsToIncompleteClass(const abi::SourceType &type) {
  if (type.owner && !type.owner->record->isComplete)
    return true;
  return isPointerOfEitherKind(type) && leadsToIncompleteClass(*type.element);
}

template <typename Interface> class DescribedSymbols : public Interface {
public:
  explicit DescribedSymbols(Emitter &emitter) : emitter_(emitter) {}

  bool tablesHaveTypeInfo() override { return true; }
  TypeHandle typeOf(const abi::Record &record) override { return abi::classOf(record).type; }

  TypeShape shapeOf(TypeHandle handle) override {
    using Shape = TypeShape::Kind;
    const abi::SourceType &type = sourceTypeOf(handle);
    if (type.owner && type.owner->failure)
      emitter_.fail(type.owner->failure->message);
    if (isPointerOfEitherKind(type))
      return shapeOfPointer(type);
    if (type.is(TypeKind::Class))
      return {.kind = Shape::Class,
              .record = type.owner->record->isComplete ? type.owner->record : nullptr};
    return {.kind = type.is(TypeKind::Enum)       ? Shape::Enum
                    : type.is(TypeKind::Array)    ? Shape::Array
                    : type.is(TypeKind::Function) ? Shape::Function
                                                  : Shape::Fundamental};
  }

protected:
  Emitter &emitter_;

private:
  static TypeShape shapeOfPointer(const abi::SourceType &type) {
    const abi::SourceType &pointee = *type.element;
    TypeShape shape = {.kind = TypeShape::Kind::Pointer,
                       .pointee = pointee.unqualified,
                       .isConst = pointee.qualifiers.isConst,
                       .isVolatile = pointee.qualifiers.isVolatile,
                       .isRestrict = pointee.qualifiers.isRestrict,
                       .isNoexcept = pointee.traits.isNoexcept,
                       .reachesIncompleteClass = leadsToIncompleteClass(pointee)};
    if (shape.isNoexcept) {
      abi::FunctionTraits traits = pointee.traits;
      traits.isNoexcept = false;
      shape.pointee = *abi::functionType(*pointee.element, pointee.parameters, traits);
    }
    if (type.is(TypeKind::MemberPointer)) {
      shape.kind = TypeShape::Kind::MemberPointer;
      shape.owner = type.owner->type;
      shape.ownerIsIncomplete = !type.owner->record->isComplete;
    }
    return shape;
  }
};

class DescribedItaniumSymbols final : public DescribedSymbols<itanium::Symbols> {
public:
  using DescribedSymbols::DescribedSymbols;

  std::string functionName(const SlotFunction &slot) override {
    const abi::Function &method = abi::functionOf(*slot.method);
    return slot.thunk.isEmpty() ? abi::itanium::symbolOf(method, slot.variant)
                                : abi::itanium::thunkSymbol(method, slot.variant, slot.thunk);
  }
  SymbolTraits tableTraits(const abi::Record &record) override {
    if (!record.keyFunction)
      return {};
    return {.linkage = llvm::GlobalValue::ExternalLinkage,
            .isDefinedHere = emitter_.defined.contains(&abi::functionOf(*record.keyFunction))};
  }
  std::string typeInfoName(TypeHandle type) override {
    return abi::itanium::typeInfoSymbol(sourceTypeOf(type));
  }
  std::string decoratedName(TypeHandle type) override {
    return abi::itanium::typeInfoText(sourceTypeOf(type));
  }
  /// A copy of what the C++ runtime has, as for `int`, does no harm: it is compared by name.
  SymbolTraits typeInfoTraits(TypeHandle handle) override {
    const abi::SourceType &type = sourceTypeOf(handle);
    if (leadsToIncompleteClass(type))
      return {.linkage = llvm::GlobalValue::InternalLinkage};
    return type.is(TypeKind::Class) ? tableTraits(*type.owner->record) : SymbolTraits();
  }
  std::string vtableName(const abi::Record &record) override {
    return abi::itanium::vtableSymbol(abi::classOf(record));
  }
  std::string vttName(const abi::Record &record) override {
    return abi::itanium::vttSymbol(abi::classOf(record));
  }
  std::string constructionVtableName(const abi::Record &record, abi::Subobject base) override {
    return abi::itanium::constructionVtableSymbol(abi::classOf(record), base);
  }
};

class DescribedMicrosoftSymbols final : public DescribedSymbols<microsoft::Symbols> {
public:
  using DescribedSymbols::DescribedSymbols;

  std::string functionName(const SlotFunction &slot) override {
    const abi::Function &method = abi::functionOf(*slot.method);
    return slot.thunk.isEmpty() ? abi::microsoft::symbolOf(method, slot.variant)
                                : abi::microsoft::thunkSymbol(method, slot.thunk);
  }
  SymbolTraits tableTraits(const abi::Record &) override { return {}; }
  SymbolTraits typeInfoTraits(TypeHandle) override { return {}; }
  std::string typeInfoName(TypeHandle type) override {
    return abi::microsoft::typeInfoSymbol(sourceTypeOf(type));
  }
  std::string decoratedName(TypeHandle type) override {
    return abi::microsoft::typeInfoText(sourceTypeOf(type));
  }
  std::string vftableName(const abi::Record &record, const abi::TablePointer &vfptr) override {
    return abi::microsoft::vftableSymbol(abi::classOf(record), vfptr);
  }
  std::string vbtableName(const abi::Record &record, const abi::TablePointer &vbptr) override {
    return abi::microsoft::vbtableSymbol(abi::classOf(record), vbptr);
  }
  std::string locatorName(const abi::Record &record, const abi::TablePointer &vfptr) override {
    return abi::microsoft::locatorSymbol(abi::classOf(record), vfptr);
  }
  std::string hierarchyName(const abi::Record &record) override {
    return abi::microsoft::hierarchySymbol(abi::classOf(record));
  }
  std::string baseArrayName(const abi::Record &record) override {
    return abi::microsoft::baseArraySymbol(abi::classOf(record));
  }
  std::string baseDescriptorName(const microsoft::BasePlacement &base) override {
    return abi::microsoft::baseDescriptorSymbol(abi::classOf(*base.record), base.offset,
                                                base.vbptrOffset, base.vbtableOffset, base.flags);
  }

  microsoft::VcallThunk vcallThunkOf(const abi::Method &method, uint64_t slot) override {
    const abi::Function &function = abi::functionOf(method);
    return {.name = abi::microsoft::virtualCallThunkSymbol(function, slot),
            .convention = abi::conventionOf(*function.type, abi::Callee::Method)};
  }

  TypeHandle withBarePointee(TypeHandle pointer) override {
    const abi::SourceType &type = sourceTypeOf(pointer);
    const abi::SourceType &bare = *type.element->unqualified;
    return type.is(TypeKind::Pointer) ? *abi::indirectType(TypeKind::Pointer, bare)
                                      : *abi::memberPointerType(*type.owner, bare);
  }

  TypeHandle pointerTo(const abi::Record *record) override {
    return *abi::indirectType(TypeKind::Pointer,
                              record ? *abi::classOf(*record).type
                                     : abi::builtinType(emitter_.context, abi::Builtin::Void));
  }

  std::string throwInfoName(TypeHandle type, microsoft::PointeeQualifiers qualifiers,
                            uint32_t catchableCount) override {
    return abi::microsoft::throwInfoSymbol(
        sourceTypeOf(type), {qualifiers.isConst, qualifiers.isVolatile}, catchableCount);
  }
  std::string catchableArrayName(TypeHandle type, uint32_t catchableCount) override {
    return abi::microsoft::catchableArraySymbol(sourceTypeOf(type), catchableCount);
  }
  std::string catchableTypeName(const microsoft::CatchableType &catchable) override {
    const abi::SourceType &type = sourceTypeOf(catchable.type);
    const abi::Function *copier =
        type.is(TypeKind::Class) ? exceptionCopierOf(emitter_, *type.owner) : nullptr;
    return abi::microsoft::catchableTypeSymbol(
        type, copier ? abi::microsoft::symbolOf(*copier, abi::Variant::Complete) : "",
        catchable.size, catchable.offset, catchable.vbptrOffset, catchable.vbtableOffset);
  }
};

} // namespace

std::unique_ptr<itanium::Symbols> makeItaniumSymbols(Emitter &emitter) {
  return std::make_unique<DescribedItaniumSymbols>(emitter);
}

std::unique_ptr<microsoft::Symbols> makeMicrosoftSymbols(Emitter &emitter) {
  return std::make_unique<DescribedMicrosoftSymbols>(emitter);
}

} // namespace tenon::emit::api
