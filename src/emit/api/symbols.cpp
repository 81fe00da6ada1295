// Names and linkage for the C API, from the library's own manglers.
#include "emit/api/symbols.h"

#include "abi/mangle/itanium_names.h"
#include "abi/mangle/microsoft_names.h"
#include "emit/api/functions.h"
#include "emit/api/special_members.h"
#include "emit/itanium/casts.h"
#include "emit/itanium/vtables.h"
#include "emit/microsoft/casts.h"
#include "emit/microsoft/throw_info.h"
#include "emit/microsoft/vftables.h"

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

protected:
  Emitter &emitter_;
};

class DescribedItaniumSymbols final : public DescribedSymbols<itanium::Symbols> {
public:
  using DescribedSymbols::DescribedSymbols;

  std::string functionName(const SlotFunction &slot) override {
    const abi::Function &method = abi::functionOf(*slot.method);
    abi::Variant variant = variantInSlot(emitter_, slot);
    return slot.thunk.isEmpty() ? abi::itanium::symbolOf(method, variant)
                                : abi::itanium::thunkSymbol(method, variant, slot.thunk);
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

  itanium::TypeShape shapeOf(TypeHandle handle) override {
    using Shape = itanium::TypeShape::Kind;
    const abi::SourceType &type = sourceTypeOf(handle);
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

private:
  static itanium::TypeShape shapeOfPointer(const abi::SourceType &type) {
    const abi::SourceType &pointee = *type.element;
    itanium::TypeShape shape = {.kind = itanium::TypeShape::Kind::Pointer,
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
      shape.kind = itanium::TypeShape::Kind::MemberPointer;
      shape.owner = type.owner->type;
      shape.ownerIsIncomplete = !type.owner->record->isComplete;
    }
    return shape;
  }
};

class DescribedMicrosoftSymbols final : public DescribedSymbols<microsoft::Symbols> {
public:
  using DescribedSymbols::DescribedSymbols;

  std::string functionName(const SlotFunction &slot) override {
    const abi::Function &method = abi::functionOf(*slot.method);
    return slot.thunk.isEmpty() ? abi::microsoft::symbolOf(method, variantInSlot(emitter_, slot))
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
};

/// Microsoft's descriptors for exceptions leave out the qualifiers of a pointee.
struct BareType {
  explicit BareType(const abi::SourceType &full) : type(full.unqualified) {
    if (!isPointerOfEitherKind(full))
      return;
    const abi::SourceType &bare = *full.element->unqualified;
    pointee = full.element->qualifiers;
    type = full.is(TypeKind::Pointer) ? *abi::indirectType(TypeKind::Pointer, bare)
                                      : *abi::memberPointerType(*full.owner, bare);
  }
  PointeeQualifiers flags() const { return {pointee.isConst, pointee.isVolatile}; }

  const abi::SourceType *type;
  abi::Qualifiers pointee;
};

llvm::Constant *destructorOfThrown(Emitter &emitter, const abi::SourceType &type) {
  if (!type.is(TypeKind::Class) || type.owner->record->facts.hasTrivialDestructor)
    return nullptr;
  return addressOf(emitter, *type.owner->destructor, abi::Variant::Complete);
}

class DescribedThrowInfo final : public microsoft::ThrowInfoSource {
public:
  DescribedThrowInfo(Emitter &emitter, const BareType &thrown)
      : emitter_(emitter), thrown_(thrown) {}

  Symbol throwInfoSymbol(uint32_t count) override {
    return {abi::microsoft::throwInfoSymbol(*thrown_.type, thrown_.pointee, count)};
  }
  Symbol arraySymbol(uint32_t count) override {
    return {abi::microsoft::catchableArraySymbol(*thrown_.type, count)};
  }
  llvm::Constant *destructor() override { return destructorOfThrown(emitter_, *thrown_.type); }

  Catchable describe(const microsoft::CatchableType &catchable) override {
    const abi::SourceType &type = typeOf(catchable);
    Catchable described;
    described.descriptor = emitter_.types->typeInfo(&type);
    if (type.is(TypeKind::Class) && type.owner->copying == abi::Special::NonTrivial)
      described.copyFunction = addressOf(emitter_, copyConstructorOf(emitter_, *type.owner, false),
                                         abi::Variant::Complete);
    described.symbol.name = abi::microsoft::catchableTypeSymbol(
        type, described.copyFunction ? described.copyFunction->getName().str() : "", catchable.size,
        catchable.offset, catchable.vbptrOffset, catchable.vbtableOffset);
    described.isBadAlloc =
        catchable.record &&
        abi::spellingOf(*abi::classOf(*catchable.record).name) == "std::bad_alloc";
    return described;
  }

private:
  const abi::SourceType &typeOf(const microsoft::CatchableType &catchable) const {
    if (!catchable.isVoidPointer && !catchable.record)
      return *thrown_.type;
    const abi::SourceType &object = catchable.isVoidPointer
                                        ? abi::builtinType(emitter_.context, abi::Builtin::Void)
                                        : *abi::classOf(*catchable.record).type;
    return thrown_.type->is(TypeKind::Class) ? object
                                             : **abi::indirectType(TypeKind::Pointer, object);
  }

  Emitter &emitter_;
  BareType thrown_;
};

} // namespace

void createClassEmitters(Emitter &emitter) {
  if (emitter.isMicrosoft()) {
    auto symbols = std::make_unique<DescribedMicrosoftSymbols>(emitter);
    emitter.types = microsoft::createRuntimeTypes(emitter.module, *symbols);
    emitter.tables = microsoft::createVirtualTables(emitter.module, *symbols);
    emitter.symbols = std::move(symbols);
  } else {
    auto symbols = std::make_unique<DescribedItaniumSymbols>(emitter);
    emitter.types = itanium::createRuntimeTypes(emitter.module, *symbols);
    emitter.tables = itanium::createVirtualTables(emitter.module, *symbols, *emitter.types);
    emitter.symbols = std::move(symbols);
  }
}

abi::Variant variantInSlot(Emitter &emitter, const SlotFunction &slot) {
  if (!slot.isDeleting)
    return abi::Variant::Complete;
  return emitter.isMicrosoft() ? abi::Variant::VectorDeleting : abi::Variant::Deleting;
}

llvm::Constant *typeInfoOf(Emitter &emitter, const abi::SourceType &type) {
  if (type.mentionsTemplateParameter)
    return emitter.fail("a type that mentions a template parameter has no type_info");
  return emitter.types->typeInfo((type.isReference() ? *type.element : type).unqualified);
}

Thrown describeThrown(Emitter &emitter, const abi::SourceType &type, const abi::Type &lowered) {
  if (!emitter.isMicrosoft())
    return {lowered, emitter.types->typeInfo(type.unqualified), destructorOfThrown(emitter, type)};

  BareType bare(type);
  const abi::SourceType &object = type.is(TypeKind::Pointer) ? *type.element : type;
  bool isClass = object.is(TypeKind::Class) && object.owner->record->isComplete;
  microsoft::ThrownType thrown = {.type = lowered,
                                  .record = isClass ? object.owner->record : nullptr,
                                  .convertsToVoidPointer = type.is(abi::Builtin::NullPointer) ||
                                                           (type.is(TypeKind::Pointer) &&
                                                            !object.is(TypeKind::Function) &&
                                                            !object.is(abi::Builtin::Void)),
                                  .qualifiers = bare.flags()};
  DescribedThrowInfo source(emitter, bare);
  return {lowered, microsoft::addressOfThrowInfo(emitter.module, thrown, source)};
}

void describeCaught(Emitter &emitter, const abi::SourceType &type, CatchClause &clause) {
  clause.isPointer = type.is(TypeKind::Pointer);
  if (!emitter.isMicrosoft()) {
    clause.typeInfo = emitter.types->typeInfo(type.unqualified);
    return;
  }
  BareType bare(type);
  clause.qualifiers = bare.flags();
  clause.typeInfo = emitter.types->typeInfo(bare.type);
}

} // namespace tenon::emit::api
