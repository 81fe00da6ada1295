// Describing a type.
#include "lower/types/types.h"

#include "lower/describe/describer.h"

#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/SaveAndRestore.h"

namespace tenon::lower {
namespace {

described::Type::Kind describedKindOf(clang::QualType type) {
  using Kind = described::Type::Kind;
  using Test = bool (clang::Type::*)() const;
  static constexpr std::pair<Test, Kind> kinds[] = {
      {&clang::Type::isEnumeralType, Kind::Enum},
      {&clang::Type::isBooleanType, Kind::Bool},
      {&clang::Type::isIntegerType, Kind::Integer},
      {&clang::Type::isMFloat8Type, Kind::Integer},
      {&clang::Type::isRealFloatingType, Kind::Float},
      {&clang::Type::isReferenceType, Kind::Reference},
      {&clang::Type::hasPointerRepresentation, Kind::Pointer},
      {&clang::Type::isArrayType, Kind::Array},
      {&clang::Type::isVectorType, Kind::Vector},
      {&clang::Type::isAnyComplexType, Kind::Complex},
      {&clang::Type::isAtomicType, Kind::Atomic},
      {&clang::Type::isRecordType, Kind::Record},
      {&clang::Type::isFunctionType, Kind::Function},
      {&clang::Type::isMemberDataPointerType, Kind::DataMemberPointer},
      {&clang::Type::isMemberFunctionPointerType, Kind::MethodPointer},
  };
  for (const auto &[test, kind] : kinds)
    if ((*type.*test)())
      return kind;
  return Kind::Void;
}

/// What the type points to or is made of, or null.
clang::QualType innerTypeOf(const clang::ASTContext &ast, clang::QualType type) {
  if (const clang::ArrayType *array = ast.getAsArrayType(type))
    return array->getElementType();
  if (const auto *vector = type->getAs<clang::VectorType>())
    return vector->getElementType();
  if (const auto *complex = type->getAs<clang::ComplexType>())
    return complex->getElementType();
  if (const auto *atomic = type->getAs<clang::AtomicType>())
    return atomic->getValueType();
  return type->getPointeeType();
}

/// Such as "std::array::iterator".
std::string nameWithoutArguments(const clang::NamedDecl *decl) {
  const auto *owner = llvm::dyn_cast<clang::NamedDecl>(decl->getDeclContext()->getRedeclContext());
  return (owner ? nameWithoutArguments(owner) + "::" : "") + decl->getNameAsString();
}

} // namespace

/// A page shows the library's template even where the header only points to an instantiation. What
/// that points to in turn is not instantiated, since that might never end.
void Describer::instantiateUnasked(clang::QualType type) {
  const auto *record =
      llvm::dyn_cast_if_present<clang::ClassTemplateSpecializationDecl>(type->getAsTagDecl());
  if (reach || isWithinUnasked_ || !record || record->hasDefinition() || !files.isOwn(record))
    return;
  knowledge.complete(type);
  isWithinUnasked_ = true;
}

void Describer::fillTemplateArguments(described::Type &type, const clang::TagDecl *tag) {
  std::string values;
  llvm::raw_string_ostream out(values);
  const llvm::SmallVector<clang::QualType> arguments =
      typeArgumentsOf(tag, [&](const clang::TemplateArgument &other) {
        other.print(policy, out << ' ', /*IncludeType=*/false);
      });
  if (arguments.empty() && values.empty())
    return;
  type.templateName = nameWithoutArguments(tag) + values;
  for (const clang::QualType argument : arguments)
    type.templateArguments.push_back(idOf(argument));
}

void Describer::fillType(described::Type &type, clang::QualType source) {
  const llvm::SaveAndRestore keep(isWithinUnasked_);
  instantiateUnasked(source);
  // Under the Microsoft ABI this settles the inheritance model, and so the size.
  if (source->isMemberPointerType())
    knowledge.complete(source);
  type.kind = describedKindOf(source);
  type.name = source.getAsString(policy);
  type.isConst = source.isConstQualified();
  type.isUnknown = knowledge.isUnknown(source);
  const clang::TagDecl *tag = source->getAsTagDecl();
  if (tag && reach)
    fillTemplateArguments(type, tag);
  if (const clang::QualType inner = innerTypeOf(unit.ast, source); !inner.isNull())
    type.element = idOf(inner);
  if (type.isUnknown)
    return;

  const abi::Type &model = importType(unit, source);
  type.size = model.size;
  type.alignment = model.alignment;
  using Kind = described::Type::Kind;
  if (type.kind == Kind::Integer || type.kind == Kind::Enum) {
    type.isSigned = model.isSigned;
    type.bits = model.bits;
  } else if (type.kind == Kind::Float) {
    type.format = model.format;
  } else if (type.kind == Kind::Array || type.kind == Kind::Vector) {
    type.count = model.count;
  }
  if (const auto *function = source->getAs<clang::FunctionType>()) {
    type.call = describeCall(*this, function);
    const auto *prototype = llvm::dyn_cast<clang::FunctionProtoType>(function);
    if (function->getNoReturnAttr())
      type.promises.emplace_back("noreturn");
    if (prototype && prototype->getExceptionSpecType() == clang::EST_BasicNoexcept)
      type.promises.emplace_back("noexcept");
  } else if (tag && tag->isCompleteDefinition()) {
    type.definition = tag->isEnum() ? idOf(llvm::cast<clang::EnumDecl>(tag))
                                    : idOf(llvm::cast<clang::RecordDecl>(tag));
  }
}

} // namespace tenon::lower
