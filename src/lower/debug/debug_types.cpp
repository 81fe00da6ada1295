// Describes types other than records and enumerations.
#include "lower/debug/btf_tags.h"
#include "lower/debug/debug_unit.h"
#include "lower/debug/entities.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

namespace tenon::lower {
namespace {

namespace dwarf = llvm::dwarf;

dwarf::TypeKind encodingOf(const clang::BuiltinType *type) {
  if (type->isBooleanType())
    return dwarf::DW_ATE_boolean;
  if (type->isChar8Type() || type->isChar16Type() || type->isChar32Type())
    return dwarf::DW_ATE_UTF;
  if (type->isCharType())
    return type->isSignedInteger() ? dwarf::DW_ATE_signed_char : dwarf::DW_ATE_unsigned_char;
  if (type->isFloatingPoint())
    return dwarf::DW_ATE_float;
  return type->isSignedInteger() ? dwarf::DW_ATE_signed : dwarf::DW_ATE_unsigned;
}

llvm::DIType *describeBuiltinType(DebugUnit &debug, const clang::BuiltinType *type) {
  if (type->isVoidType())
    return nullptr;
  if (type->isNullPtrType())
    return debug.builder.createNullPtrType();
  if (!type->isInteger() && !type->isFloatingPoint() && !type->isMFloat8Type())
    return debug.builder.createUnspecifiedType(type->getName(debug.policy));
  return debug.builder.createBasicType(type->getName(debug.policy),
                                       debug.unit.ast.getTypeSize(type), encodingOf(type));
}

llvm::DIType *describeVectorType(DebugUnit &debug, const clang::VectorType *type) {
  const uint64_t size = debug.unit.ast.getTypeSize(type);
  // Debuggers know no vector of bits, so it is shown as its bytes.
  const bool isBits = type->isExtVectorBoolType();
  const auto count = static_cast<int64_t>(isBits ? size / 8 : type->getNumElements());
  return debug.builder.createVectorType(
      size, 0, debugType(debug, isBits ? debug.unit.ast.CharTy : type->getElementType()),
      debug.builder.getOrCreateArray({debug.builder.getOrCreateSubrange(0, count)}));
}

llvm::DIType *describeArrayType(DebugUnit &debug, clang::QualType type, BoundDescriber boundOf) {
  clang::ASTContext &ast = debug.unit.ast;
  const bool hasSize = !type->isIncompleteType() && type->isConstantSizeType();
  llvm::SmallVector<llvm::Metadata *, 2> ranges;
  clang::QualType element = type;
  while (const clang::ArrayType *array = ast.getAsArrayType(element)) {
    const auto *fixed = llvm::dyn_cast<clang::ConstantArrayType>(array);
    const auto *variable = llvm::dyn_cast<clang::VariableArrayType>(array);
    llvm::Metadata *bound = variable ? boundOf(variable) : nullptr;
    ranges.push_back(bound
                         ? debug.builder.getOrCreateSubrange(0, bound)
                         : debug.builder.getOrCreateSubrange(0, fixed ? fixed->getSExtSize() : -1));
    element = array->getElementType();
  }
  return debug.builder.createArrayType(hasSize ? ast.getTypeSize(type) : 0, 0,
                                       debugVariableType(debug, element, boundOf),
                                       debug.builder.getOrCreateArray(ranges));
}

/// The header that every block begins with, which shows the block's function.
llvm::DIType *describeBlockHeader(DebugUnit &debug, const clang::BlockPointerType *type) {
  clang::ASTContext &ast = debug.unit.ast;
  const std::pair<llvm::StringRef, clang::QualType> fields[] = {
      {"__isa", ast.VoidPtrTy},
      {"__flags", ast.IntTy},
      {"__reserved", ast.IntTy},
      {"__FuncPtr", ast.getPointerType(type->getPointeeType())},
      {"__descriptor", ast.VoidPtrTy}};
  llvm::SmallVector<llvm::Metadata *, 5> members;
  uint64_t offset = 0;
  for (auto [name, field] : fields) {
    members.push_back(
        debug.builder.createMemberType(nullptr, name, nullptr, 0, ast.getTypeSize(field), 0, offset,
                                       llvm::DINode::FlagZero, debugType(debug, field)));
    offset += ast.getTypeSize(field);
  }
  return debug.builder.createStructType(nullptr, "__block_literal_generic", nullptr, 0, offset, 0,
                                        llvm::DINode::FlagZero, nullptr,
                                        debug.builder.getOrCreateArray(members));
}

llvm::DIType *describeMemberPointer(DebugUnit &debug, const clang::MemberPointerType *type) {
  clang::ASTContext &ast = debug.unit.ast;
  const clang::CXXRecordDecl *owner = type->getMostRecentCXXRecordDecl();
  const bool isComplete = !type->isIncompleteType();
  static constexpr llvm::DINode::DIFlags byModel[] = {
      llvm::DINode::FlagSingleInheritance, llvm::DINode::FlagMultipleInheritance,
      llvm::DINode::FlagVirtualInheritance, llvm::DINode::FlagZero};
  const llvm::DINode::DIFlags flags =
      debug.unit.isMicrosoft() && isComplete
          ? byModel[llvm::to_underlying(owner->getMSInheritanceModel())]
          : llvm::DINode::FlagZero;
  const auto *method = type->getPointeeType()->getAs<clang::FunctionProtoType>();
  llvm::DIType *pointee =
      method ? debugFunctionType(debug, method, clang::CXXMethodDecl::getThisType(method, owner))
             : debugType(debug, type->getPointeeType());
  return debug.builder.createMemberPointerType(pointee, debugRecord(debug, owner),
                                               isComplete ? ast.getTypeSize(type) : 0, 0, flags);
}

llvm::DIType *describeTypedef(DebugUnit &debug, const clang::TypedefNameDecl *alias) {
  llvm::DIType *underlying = debugType(debug, alias->getUnderlyingType());
  if (alias->hasAttr<clang::NoDebugAttr>())
    return underlying;
  const SourcePosition position = debug.positionOf(alias->getLocation());
  return debug.builder.createTypedef(underlying, alias->getName(), position.file, position.line,
                                     debugScopeOf(debug, alias), explicitAlignmentOf(alias),
                                     llvm::DINode::FlagZero, btfTagsOf(debug, alias));
}

/// A library's alias templates are many, and stand for computations more than for types.
llvm::DIType *describeAliasTemplate(DebugUnit &debug,
                                    const clang::TemplateSpecializationType *type) {
  llvm::DIType *underlying = debugType(debug, type->desugar());
  const auto *alias = llvm::dyn_cast_or_null<clang::TypeAliasTemplateDecl>(
      type->getTemplateName().getAsTemplateDecl());
  if (!alias || alias->getTemplatedDecl()->hasAttr<clang::NoDebugAttr>() ||
      debug.unit.ast.getSourceManager().isInSystemHeader(alias->getLocation()))
    return underlying;
  std::string name = alias->getNameAsString();
  llvm::raw_string_ostream stream(name);
  clang::printTemplateArgumentList(stream, type->template_arguments(), debug.policy);
  const SourcePosition position = debug.positionOf(alias->getLocation());
  return debug.builder.createTypedef(underlying, name, position.file, position.line,
                                     debugScopeOf(debug, alias));
}

llvm::DIType *describeUnqualified(DebugUnit &debug, const clang::Type *type) {
  llvm::DIBuilder &builder = debug.builder;
  clang::ASTContext &ast = debug.unit.ast;
  switch (type->getTypeClass()) {
  case clang::Type::Builtin:
    return describeBuiltinType(debug, llvm::cast<clang::BuiltinType>(type));
  case clang::Type::Typedef:
    return describeTypedef(debug, llvm::cast<clang::TypedefType>(type)->getDecl());
  case clang::Type::Record:
    return debugRecord(debug, llvm::cast<clang::RecordType>(type)->getDecl());
  case clang::Type::Enum:
    return debugEnum(debug, llvm::cast<clang::EnumType>(type)->getDecl());
  case clang::Type::ObjCInterface:
  case clang::Type::ObjCObject: {
    const clang::ObjCInterfaceDecl *interface =
        llvm::cast<clang::ObjCObjectType>(type)->getInterface();
    return interface ? debugInterface(debug, interface) : nullptr;
  }
  case clang::Type::BlockPointer:
    return builder.createPointerType(
        describeBlockHeader(debug, llvm::cast<clang::BlockPointerType>(type)),
        ast.getTypeSize(type));
  case clang::Type::ObjCObjectPointer:
  case clang::Type::Pointer:
    return builder.createPointerType(debugType(debug, type->getPointeeType()),
                                     ast.getTypeSize(type), 0, std::nullopt, "",
                                     btfTagsOfPointee(debug, type->getPointeeType()));
  case clang::Type::LValueReference:
  case clang::Type::RValueReference:
    return builder.createReferenceType(
        type->isLValueReferenceType() ? dwarf::DW_TAG_reference_type
                                      : dwarf::DW_TAG_rvalue_reference_type,
        debugType(debug, type->getPointeeType()), ast.getTypeSize(ast.VoidPtrTy));
  case clang::Type::MemberPointer:
    return describeMemberPointer(debug, llvm::cast<clang::MemberPointerType>(type));
  case clang::Type::ConstantArray:
  case clang::Type::IncompleteArray:
  case clang::Type::VariableArray:
    return describeArrayType(debug, {type, 0}, [](auto *) { return nullptr; });
  case clang::Type::Vector:
  case clang::Type::ExtVector:
    return describeVectorType(debug, llvm::cast<clang::VectorType>(type));
  case clang::Type::FunctionProto:
  case clang::Type::FunctionNoProto:
    return debugFunctionType(debug, llvm::cast<clang::FunctionType>(type));
  case clang::Type::Complex:
    return builder.createBasicType("complex", ast.getTypeSize(type),
                                   type->isComplexIntegerType() ? dwarf::DW_ATE_lo_user
                                                                : dwarf::DW_ATE_complex_float);
  case clang::Type::BitInt:
    return builder.createBasicType(
        clang::QualType(type, 0).getAsString(debug.policy), ast.getTypeSize(type),
        type->isSignedIntegerType() ? dwarf::DW_ATE_signed : dwarf::DW_ATE_unsigned);
  case clang::Type::Atomic:
    return builder.createQualifiedType(
        dwarf::DW_TAG_atomic_type,
        debugType(debug, llvm::cast<clang::AtomicType>(type)->getValueType()));
  case clang::Type::TemplateSpecialization:
    if (type->isCanonicalUnqualified())
      break;
    return describeAliasTemplate(debug, llvm::cast<clang::TemplateSpecializationType>(type));
  case clang::Type::Using:
    describeLibraryImport(debug, llvm::cast<clang::UsingType>(type)->getDecl());
    break;
  default:
    break;
  }
  const clang::QualType plainer = type->getLocallyUnqualifiedSingleStepDesugaredType();
  if (plainer.getTypePtr() != type)
    return debugType(debug, plainer);
  return builder.createUnspecifiedType(plainer.getAsString(debug.policy));
}

llvm::DIType *describeQualified(DebugUnit &debug, clang::QualType type) {
  const clang::SplitQualType parts = type.split();
  llvm::DIType *described = debugType(debug, {parts.Ty, 0});
  const std::pair<bool, dwarf::Tag> qualifiers[] = {
      {parts.Quals.hasRestrict(), dwarf::DW_TAG_restrict_type},
      {parts.Quals.hasVolatile(), dwarf::DW_TAG_volatile_type},
      {parts.Quals.hasConst(), dwarf::DW_TAG_const_type}};
  for (auto [isPresent, tag] : qualifiers)
    if (isPresent)
      described = debug.builder.createQualifiedType(tag, described);
  return described;
}

unsigned dwarfConventionOf(clang::CallingConv convention) {
  static constexpr std::pair<clang::CallingConv, dwarf::CallingConvention> codes[] = {
      {clang::CC_X86StdCall, dwarf::DW_CC_BORLAND_stdcall},
      {clang::CC_X86FastCall, dwarf::DW_CC_BORLAND_msfastcall},
      {clang::CC_X86ThisCall, dwarf::DW_CC_BORLAND_thiscall},
      {clang::CC_X86Pascal, dwarf::DW_CC_BORLAND_pascal},
      {clang::CC_X86VectorCall, dwarf::DW_CC_LLVM_vectorcall},
      {clang::CC_Win64, dwarf::DW_CC_LLVM_Win64},
      {clang::CC_X86_64SysV, dwarf::DW_CC_LLVM_X86_64SysV},
      {clang::CC_X86RegCall, dwarf::DW_CC_LLVM_X86RegCall},
      {clang::CC_IntelOclBicc, dwarf::DW_CC_LLVM_IntelOclBicc},
      {clang::CC_Swift, dwarf::DW_CC_LLVM_Swift},
      {clang::CC_SwiftAsync, dwarf::DW_CC_LLVM_SwiftTail},
      {clang::CC_PreserveMost, dwarf::DW_CC_LLVM_PreserveMost},
      {clang::CC_PreserveAll, dwarf::DW_CC_LLVM_PreserveAll},
      {clang::CC_PreserveNone, dwarf::DW_CC_LLVM_PreserveNone}};
  for (auto [known, code] : codes)
    if (known == convention)
      return code;
  return 0;
}

} // namespace

llvm::DIType *debugType(DebugUnit &debug, clang::QualType type) {
  if (const auto known = debug.types.find(type.getAsOpaquePtr()); known != debug.types.end())
    return known->second;
  llvm::DIType *described = type.hasLocalQualifiers()
                                ? describeQualified(debug, type)
                                : describeUnqualified(debug, type.getTypePtr());
  return debug.types[type.getAsOpaquePtr()] = described;
}

llvm::DISubroutineType *debugFunctionType(DebugUnit &debug, const clang::FunctionType *type,
                                          clang::QualType thisType) {
  llvm::SmallVector<llvm::Metadata *, 8> parts = {debugType(debug, type->getReturnType())};
  if (!thisType.isNull())
    parts.push_back(
        llvm::DIBuilder::createObjectPointerType(debugType(debug, thisType), /*Implicit=*/true));
  llvm::DINode::DIFlags flags = llvm::DINode::FlagZero;
  const auto *prototype = llvm::dyn_cast<clang::FunctionProtoType>(type);
  if (prototype) {
    for (const clang::QualType parameter : prototype->param_types())
      parts.push_back(debugType(debug, parameter));
    if (prototype->getRefQualifier() != clang::RQ_None)
      flags = prototype->getRefQualifier() == clang::RQ_LValue ? llvm::DINode::FlagLValueReference
                                                               : llvm::DINode::FlagRValueReference;
  }
  if (!prototype || prototype->isVariadic())
    parts.push_back(debug.builder.createUnspecifiedParameter());
  return debug.builder.createSubroutineType(debug.builder.getOrCreateTypeArray(parts), flags,
                                            dwarfConventionOf(type->getCallConv()));
}

llvm::DIType *debugVariableType(DebugUnit &debug, clang::QualType type, BoundDescriber boundOf) {
  if (!type->isVariablyModifiedType())
    return debugType(debug, type);
  if (type->isArrayType())
    return describeArrayType(debug, type, boundOf);
  if (!type->isPointerType())
    return debugType(debug, type);
  return debug.builder.createPointerType(debugVariableType(debug, type->getPointeeType(), boundOf),
                                         debug.unit.ast.getTypeSize(type));
}

} // namespace tenon::lower
