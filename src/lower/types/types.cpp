// Clang's types in the ABI model, and in LLVM.
#include "lower/types/types.h"

#include "abi/model/triples.h"
#include "emit/core/module/types.h"
#include "lower/repair/repairs.h"
#include "lower/types/importer.h"
#include "lower/types/interfaces.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"

namespace tenon::lower {

abi::FloatFormat floatFormatOf(const llvm::fltSemantics &semantics) {
  switch (llvm::APFloat::SemanticsToEnum(semantics)) {
  case llvm::APFloat::S_IEEEhalf:
    return abi::FloatFormat::Half;
  case llvm::APFloat::S_BFloat:
    return abi::FloatFormat::BFloat;
  case llvm::APFloat::S_IEEEsingle:
    return abi::FloatFormat::Single;
  case llvm::APFloat::S_IEEEdouble:
    return abi::FloatFormat::Double;
  case llvm::APFloat::S_x87DoubleExtended:
    return abi::FloatFormat::X87;
  default:
    return abi::FloatFormat::Quad;
  }
}

namespace {

/// All that lowering asks about a type, kept for each spelling so that one look-up answers.
struct ImportedType {
  const abi::Type *type = nullptr;
  llvm::Type *value = nullptr;
  llvm::Type *memory = nullptr;
  llvm::Align alignment;
};

class TypeImporter {
public:
  explicit TypeImporter(Unit &unit) : unit_(unit), ast_(unit.ast), model_(unit.module.model) {}

  /// The result is valid until the next call.
  ImportedType &find(clang::QualType type) {
    auto known = known_.find(type.getTypePtr());
    return known != known_.end() ? known->second : add(type.getTypePtr());
  }

  bool knows(clang::QualType type) const { return known_.contains(type.getTypePtr()); }

  const abi::Type &fieldType(const clang::FieldDecl *field) {
    clang::SourceLocation outer = std::exchange(location_, field->getLocation());
    const abi::Type &type = withTypedefAlignment(field->getType());
    location_ = outer;
    return type;
  }

private:
  ImportedType &add(const clang::Type *type) {
    const clang::Type *canonical = type->getCanonicalTypeInternal().getTypePtr();
    clang::SourceLocation outer = location_;
    if (const auto *alias = llvm::dyn_cast<clang::TypedefType>(type))
      location_ = alias->getDecl()->getLocation();
    ImportedType imported{
        type == canonical ? &convert(type) : find({canonical, 0}).type, {}, {}, {}};
    location_ = outer;

    imported.alignment = llvm::Align(imported.type->alignment);
    if (type != canonical && !canonical->isDependentType() && !canonical->isPlaceholderType() &&
        !canonical->isFunctionType()) {
      // Typedefs may change it.
      unsigned bits = abi::isComplete(*imported.type) ? ast_.getTypeAlign(type)
                                                      : ast_.getTypeAlignIfKnown({type, 0});
      if (bits != 0)
        imported.alignment = llvm::Align(bits / 8);
    }
    return isSettled(canonical) ? known_[type] = imported : provisional_ = imported;
  }

  /// False if a later declaration could change the type.
  bool isSettled(const clang::Type *canonical) const {
    const clang::Type *element = canonical->getBaseElementTypeUnsafe();
    if (const auto *atomic = llvm::dyn_cast<clang::AtomicType>(element))
      element = atomic->getValueType().getTypePtr();
    return element->isVoidType() || !element->isIncompleteType();
  }

  const abi::Type &import(clang::QualType type) { return *find(type).type; }

  const abi::Type &withTypedefAlignment(clang::QualType type) {
    const abi::Type *result = &import(type);
    if (type.isCanonical() || !abi::isComplete(*result))
      return *result;
    clang::TypeInfo info = ast_.getTypeInfo(type);
    if (!info.isAlignRequired() && info.Align == result->alignment * 8)
      return *result;
    if (const clang::ArrayType *array = type->getAsArrayTypeUnsafe())
      result =
          &orVoid(model_.arrayType(withTypedefAlignment(array->getElementType()), result->count));
    if (result->alignmentIsRequired && info.Align == result->alignment * 8)
      return *result;
    return orVoid(model_.alignedType(*result, info.Align / 8));
  }

  const abi::Type &convert(const clang::Type *type) {
    if (type->isDependentType() || type->isFunctionType())
      return model_.voidType();
    if (const auto *builtin = llvm::dyn_cast<clang::BuiltinType>(type))
      return convertBuiltin(builtin);
    if (const auto *member = llvm::dyn_cast<clang::MemberPointerType>(type))
      return convertMemberPointer(member);
    if (type->hasPointerRepresentation())
      return convertPointer(type);
    if (const auto *record = llvm::dyn_cast<clang::RecordType>(type))
      return *importRecord(unit_, record->getDecl()).type;
    if (const auto *object = llvm::dyn_cast<clang::ObjCObjectType>(type))
      return object->getInterface() ? *importInterface(unit_, object->getInterface()).type
                                    : model_.voidType();
    if (const auto *enumeration = llvm::dyn_cast<clang::EnumType>(type))
      return convertEnum(enumeration->getDecl()->getDefinitionOrSelf());
    if (const auto *array = llvm::dyn_cast<clang::ArrayType>(type))
      return convertArray(array);
    if (const auto *vector = llvm::dyn_cast<clang::VectorType>(type))
      return orVoid(model_.vectorType(import(vector->getElementType()), vector->getNumElements()));
    if (const auto *complex = llvm::dyn_cast<clang::ComplexType>(type))
      return orVoid(model_.complexType(import(complex->getElementType())));
    if (const auto *integer = llvm::dyn_cast<clang::BitIntType>(type))
      return orVoid(model_.bitIntType(integer->getNumBits(), integer->isSigned()));
    if (const auto *atomic = llvm::dyn_cast<clang::AtomicType>(type)) {
      const abi::Type &value = import(atomic->getValueType());
      return abi::isComplete(value) ? orVoid(model_.atomicType(value)) : model_.voidType();
    }
    return refuse(type);
  }

  const abi::Type &convertBuiltin(const clang::BuiltinType *type) {
    if (type->isVoidType() || type->isPlaceholderType() ||
        type->getKind() == clang::BuiltinType::ObjCSel)
      return model_.voidType();
    if (type->isBooleanType())
      return model_.boolType();
    if (type->isInteger())
      return model_.integerType(static_cast<uint32_t>(ast_.getTypeSize(type)),
                                type->isSignedInteger());
    if (type->isFloatingPoint())
      return model_.floatType(floatFormatOf(ast_.getFloatTypeSemantics({type, 0})));
    if (type->isMFloat8Type())
      return model_.modalFloatType();
    return type->isNullPtrType() ? model_.nullPointerType() : refuse(type);
  }

  const abi::Type &convertPointer(const clang::Type *type) {
    clang::LangAS space = type->getPointeeType().getAddressSpace();
    return model_.pointerType(
        ast_.getTargetAddressSpace(space),
        static_cast<uint32_t>(ast_.getTargetInfo().getPointerWidth(space) / 8));
  }

  const abi::Type &convertMemberPointer(const clang::MemberPointerType *type) {
    // Only Microsoft's member pointers depend on the layout of their class.
    const bool needsLayout = unit_.isMicrosoft();
    if (unit_.sema && needsLayout)
      settleInheritanceModel(*unit_.sema, type, location());
    const clang::CXXRecordDecl *owner = type->getMostRecentCXXRecordDecl();
    const abi::Record &record =
        needsLayout ? importRecordSoon(unit_, owner) : declareRecord(unit_, owner);
    return model_.memberPointerType(
        record, type->isMemberFunctionPointer(),
        settledInheritanceOf(owner).value_or(abi::Inheritance::Unspecified));
  }

  const abi::Type &convertEnum(const clang::EnumDecl *decl) {
    if (!decl->isComplete() || decl->getIntegerType().isNull())
      return model_.voidType();
    const abi::Type &integer = import(decl->getIntegerType());
    unsigned bits = decl->getMaxAlignment();
    return bits ? orVoid(model_.alignedType(integer, bits / 8)) : integer;
  }

  const abi::Type &convertArray(const clang::ArrayType *type) {
    const abi::Type &element = import(type->getElementType());
    if (type->isVariableArrayType() || type->getElementType()->isVariableArrayType())
      return element;
    if (!abi::isComplete(element))
      return model_.voidType();
    const auto *sized = llvm::dyn_cast<clang::ConstantArrayType>(type);
    return orVoid(model_.arrayType(element, sized ? sized->getZExtSize() : 0));
  }

  clang::SourceLocation location() const {
    const clang::SourceManager &sources = ast_.getSourceManager();
    if (location_.isValid() && !sources.isInSystemHeader(location_))
      return location_;
    const clang::SourceLocation use = unit_.location ? *unit_.location : location_;
    return use.isValid() ? use : sources.getLocForStartOfFile(sources.getMainFileID());
  }

  const abi::Type &orVoid(const abi::Result<const abi::Type *> &result) {
    if (result)
      return **result;
    unit_.error(location(), result.error().message);
    return model_.voidType();
  }

  /// An integer stands in for it, so that lowering can go on to find further errors.
  const abi::Type &refuse(const clang::Type *type) {
    unit_.unsupported(location(), "the type '" + clang::QualType(type, 0).getAsString() + "'");
    return model_.integerType(32, /*isSigned=*/true);
  }

  Unit &unit_;
  clang::ASTContext &ast_;
  abi::Model &model_;
  llvm::DenseMap<const clang::Type *, ImportedType> known_;
  /// The answer for an incomplete type.
  ImportedType provisional_;
  /// The nearest declaration that names the type being imported.
  clang::SourceLocation location_;
};

ImportedType &imported(Unit &unit, clang::QualType type) {
  return unit.get<TypeImporter>().find(type);
}

} // namespace

std::shared_ptr<abi::Model> createModel(const clang::ASTContext &ast, abi::Dialect dialect,
                                        const clang::CodeGenOptions *options) {
  const clang::TargetInfo &info = ast.getTargetInfo();
  const std::optional<abi::Target> known = abi::targetNamed(info.getTriple().normalize());
  if (!known)
    llvm::reportFatalUsageError("unsupported target '" + llvm::Twine(info.getTriple().str()) + "'");
  abi::Target target = *known;
  target.dialect = dialect;
  target.longDouble = floatFormatOf(info.getLongDoubleFormat());
  if (target.longDouble == abi::FloatFormat::X87) // -malign-double changes it.
    target.x87Alignment = info.getLongDoubleAlign() / 8;
  target.defaultPacking = ast.getLangOpts().PackStruct;
  target.hasRegCall4 = ast.getLangOpts().RegCall4;
  if (target.isX86Linux()) {
    target.doubleAlignment = target.maxBitIntAlignment = info.getDoubleAlign() / 8;
    target.vectorRegisterSize = info.hasFeature("sse") ? 16 : 0;
    target.hasMmx = info.hasFeature("mmx");
    target.hasSse2 = info.hasFeature("sse2");
  }
  if (info.hasFeature("avx"))
    target.vectorRegisterSize = info.hasFeature("avx512f") ? 64 : 32;
  if (target.isX86() && options) {
    target.defaultRegisterCount = options->NumRegisterParameters;
    if (const auto asked = options->getStructReturnConvention();
        asked != clang::CodeGenOptions::SRCK_Default)
      target.returnsRecordsInRegisters = asked == clang::CodeGenOptions::SRCK_InRegs;
  }
  return std::make_shared<abi::Model>(target);
}

const abi::Type &importType(Unit &unit, clang::QualType type) {
  return *imported(unit, type).type;
}

bool hasImported(Unit &unit, clang::CanQualType type) {
  return unit.get<TypeImporter>().knows(type);
}

const abi::Type &importFieldType(Unit &unit, const clang::FieldDecl *field) {
  return unit.get<TypeImporter>().fieldType(field);
}

llvm::Type *valueType(Unit &unit, clang::QualType type) {
  ImportedType &known = imported(unit, type);
  if (!known.value)
    known.value = emit::valueType(unit.module, *known.type);
  return known.value;
}

llvm::Type *memoryType(Unit &unit, clang::QualType type) {
  ImportedType &known = imported(unit, type);
  if (!known.memory)
    known.memory = emit::memoryType(unit.module, *known.type);
  return known.memory;
}

llvm::Value *toMemoryForm(Unit &unit, llvm::IRBuilderBase &builder, llvm::Value *value,
                          clang::QualType type) {
  return emit::toMemoryForm(unit.module, builder, value, importType(unit, type));
}

llvm::Value *toValueForm(Unit &unit, llvm::IRBuilderBase &builder, llvm::Value *stored,
                         clang::QualType type) {
  return emit::toValueForm(unit.module, builder, stored, importType(unit, type));
}

uint64_t sizeOf(Unit &unit, clang::QualType type) {
  return importType(unit, type).size;
}

llvm::Align alignOf(Unit &unit, clang::QualType type) {
  return type.getQualifiers().hasUnaligned() ? llvm::Align(1) : imported(unit, type).alignment;
}

bool isAggregate(clang::QualType type) {
  const clang::Type *canonical = type.getCanonicalType().getTypePtr();
  if (const auto *atomic = llvm::dyn_cast<clang::AtomicType>(canonical))
    canonical = atomic->getValueType().getCanonicalType().getTypePtr();
  return llvm::isa<clang::RecordType, clang::ArrayType>(canonical);
}

} // namespace tenon::lower
