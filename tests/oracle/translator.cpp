// Describes Clang's declarations through the C API, as a binding generator would.
#include "translator.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/Basic/TargetInfo.h"

namespace tenon::oracle {
namespace {

using clang::BuiltinType;
using llvm::dyn_cast;

/// In the order of tenon_builtin.
constexpr BuiltinType::Kind builtinKinds[] = {
    BuiltinType::Void,      BuiltinType::Bool,   BuiltinType::Char_S,     BuiltinType::SChar,
    BuiltinType::UChar,     BuiltinType::Short,  BuiltinType::UShort,     BuiltinType::Int,
    BuiltinType::UInt,      BuiltinType::Long,   BuiltinType::ULong,      BuiltinType::LongLong,
    BuiltinType::ULongLong, BuiltinType::Int128, BuiltinType::UInt128,    BuiltinType::WChar_S,
    BuiltinType::Char8,     BuiltinType::Char16, BuiltinType::Char32,     BuiltinType::Float16,
    BuiltinType::Float,     BuiltinType::Double, BuiltinType::LongDouble, BuiltinType::Float128,
    BuiltinType::NullPtr};

unsigned flagIf(bool condition, tenon_flags flag) {
  return condition ? unsigned{flag} : 0;
}

unsigned flagsOf(clang::Qualifiers qualifiers) {
  return flagIf(qualifiers.hasConst(), TENON_CONST) |
         flagIf(qualifiers.hasVolatile(), TENON_VOLATILE) |
         flagIf(qualifiers.hasRestrict(), TENON_RESTRICT);
}

unsigned flagsOf(clang::AccessSpecifier access) {
  return flagIf(access == clang::AS_protected, TENON_PROTECTED) |
         flagIf(access == clang::AS_private, TENON_PRIVATE);
}

tenon_class_kind kindOf(const clang::TagDecl *decl) {
  return decl->isUnion() ? TENON_UNION : decl->isClass() ? TENON_CLASS : TENON_STRUCT;
}

std::string identifierOf(const clang::NamedDecl *decl) {
  if (llvm::isa<clang::CXXConversionDecl>(decl))
    return "operator";
  if (const auto *tag = dyn_cast<clang::TagDecl>(decl); tag && tag->getTypedefNameForAnonDecl())
    decl = tag->getTypedefNameForAnonDecl();
  return decl->getDeclName() ? decl->getNameAsString() : "";
}

void addTags(const tenon_name *name, const clang::NamedDecl *decl) {
  if (const auto *attribute = decl->getAttr<clang::AbiTagAttr>())
    for (llvm::StringRef tag : attribute->tags())
      tenon_name_add_tag(name, tag.str().c_str(), llvm::isa<clang::NamespaceDecl>(decl));
}

void addOptions(tenon_class *owner, const clang::CXXRecordDecl *decl) {
  tenon_class_set_option(owner, TENON_OPTION_ALIGNMENT, decl->getMaxAlignment() / 8);
  tenon_class_set_option(owner, TENON_OPTION_PACKED, decl->hasAttr<clang::PackedAttr>());
  tenon_class_set_option(owner, TENON_OPTION_EMPTY_BASES, decl->hasAttr<clang::EmptyBasesAttr>());
  tenon_class_set_option(owner, TENON_OPTION_DLLIMPORT, decl->hasAttr<clang::DLLImportAttr>());
  if (const auto *pragma = decl->getAttr<clang::MaxFieldAlignmentAttr>())
    tenon_class_set_option(owner, TENON_OPTION_PACK, pragma->getAlignment() / 8);
}

} // namespace

Translator::Translator(const clang::ASTContext &ast)
    : context(tenon_context_create(ast.getTargetInfo().getTriple().str().c_str(),
                                   TENON_CLANG_DIALECT)) {}

const tenon_name *Translator::plainName(const clang::NamedDecl *decl) {
  const tenon_name *scope = nullptr;
  if (const auto *outer = dyn_cast<clang::NamedDecl>(decl->getDeclContext()->getRedeclContext()))
    if (scope = name(outer); !scope)
      return nullptr;
  std::string identifier = identifierOf(decl);
  // Such a type is needed for the layout of its class, and is in no symbol that is compared.
  if (identifier.empty())
    identifier = "unnamed" +
                 std::to_string(
                     unnamed_.try_emplace(decl->getCanonicalDecl(), unnamed_.size()).first->second);
  const tenon_name *made = tenon_name_get(context, scope, identifier.c_str());
  addTags(made, llvm::cast<clang::NamedDecl>(decl->getCanonicalDecl()));
  return made;
}

const tenon_name *Translator::name(const clang::NamedDecl *decl) {
  std::vector<const tenon_argument *> given;
  if (const auto *instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(decl))
    given = arguments(instance->getTemplateArgs().asArray());
  else if (const auto *variable = dyn_cast<clang::VarTemplateSpecializationDecl>(decl))
    given = arguments(variable->getTemplateArgs().asArray());
  return given.empty() ? plainName(decl)
                       : tenon_name_specialize(plainName(decl), given.data(), given.size());
}

std::vector<const tenon_argument *>
Translator::arguments(llvm::ArrayRef<clang::TemplateArgument> given) {
  std::vector<const tenon_argument *> made;
  for (const clang::TemplateArgument &each : given)
    made.push_back(argument(each));
  return made;
}

const tenon_argument *Translator::argument(const clang::TemplateArgument &given) {
  switch (given.getKind()) {
  case clang::TemplateArgument::Type:
    return tenon_argument_type(type(given.getAsType()));
  case clang::TemplateArgument::Integral:
    return tenon_argument_integer(
        type(given.getIntegralType()),
        static_cast<int64_t>(given.getAsIntegral().extOrTrunc(64).getZExtValue()));
  case clang::TemplateArgument::Template: {
    const auto *pattern =
        dyn_cast<clang::TagDecl>(given.getAsTemplate().getAsTemplateDecl()->getTemplatedDecl());
    return pattern ? tenon_argument_template(plainName(pattern), kindOf(pattern)) : nullptr;
  }
  case clang::TemplateArgument::Declaration:
    if (const auto *target = dyn_cast<clang::FunctionDecl>(given.getAsDecl()))
      return tenon_argument_function(function(target));
    if (const auto *target = dyn_cast<clang::VarDecl>(given.getAsDecl()))
      return tenon_argument_variable(variable(target));
    return nullptr;
  case clang::TemplateArgument::Pack: {
    std::vector<const tenon_argument *> elements = arguments(given.pack_elements());
    return tenon_argument_pack(context, elements.data(), elements.size());
  }
  default:
    return nullptr;
  }
}

const tenon_type *Translator::type(clang::QualType given) {
  clang::SplitQualType split = given.getSplitDesugaredType();
  return tenon_type_qualified(unqualifiedType(split.Ty), flagsOf(split.Quals));
}

const tenon_type *Translator::unqualifiedType(const clang::Type *given) {
  if (const auto *builtin = dyn_cast<BuiltinType>(given)) {
    const auto *found = llvm::find(builtinKinds, builtin->isWideCharType() ? BuiltinType::WChar_S
                                                                           : builtin->getKind());
    return found == std::end(builtinKinds)
               ? nullptr
               : tenon_type_builtin(context, static_cast<tenon_builtin>(found - builtinKinds));
  }
  if (const auto *member = dyn_cast<clang::MemberPointerType>(given))
    return tenon_type_member_pointer(declared(member->getMostRecentCXXRecordDecl()),
                                     type(member->getPointeeType()));
  if (given->isPointerType())
    return tenon_type_pointer(type(given->getPointeeType()));
  if (given->isReferenceType())
    return (given->isLValueReferenceType() ? tenon_type_reference : tenon_type_rvalue_reference)(
        type(given->getPointeeType()));
  if (const auto *array = dyn_cast<clang::ConstantArrayType>(given))
    return tenon_type_array(type(array->getElementType()), array->getZExtSize());
  if (const auto *array = dyn_cast<clang::IncompleteArrayType>(given))
    return tenon_type_array(type(array->getElementType()), 0);
  if (const auto *vector = dyn_cast<clang::VectorType>(given))
    return tenon_type_vector(type(vector->getElementType()), vector->getNumElements());
  if (const auto *complex = dyn_cast<clang::ComplexType>(given))
    return tenon_type_complex(type(complex->getElementType()));
  if (const auto *atomic = dyn_cast<clang::AtomicType>(given))
    return tenon_type_atomic(objectType(atomic->getValueType()));
  if (const auto *prototype = dyn_cast<clang::FunctionProtoType>(given))
    return functionType(prototype);
  if (const auto *parameter = dyn_cast<clang::TemplateTypeParmType>(given))
    return tenon_type_template_parameter(context, parameter->getIndex());
  if (const clang::EnumDecl *enumeration = given->getAsEnumDecl())
    return tenon_type_enum(name(enumeration), type(enumeration->getIntegerType()));
  return tenon_type_class(declared(given->getAsCXXRecordDecl()));
}

const tenon_type *Translator::functionType(const clang::FunctionProtoType *given) {
  std::vector<const tenon_type *> parameters;
  for (clang::QualType parameter : given->param_types()) {
    const auto *decayed = parameter->getAs<clang::DecayedType>();
    parameters.push_back(type(decayed ? decayed->getOriginalType() : parameter));
  }
  bool isResolved = !clang::isUnresolvedExceptionSpec(given->getExceptionSpecType());
  unsigned flags = flagsOf(given->getMethodQuals()) | flagIf(given->isVariadic(), TENON_VARIADIC) |
                   flagIf(isResolved && given->isNothrow(), TENON_NOEXCEPT) |
                   flagIf(given->getRefQualifier() == clang::RQ_LValue, TENON_LVALUE_THIS) |
                   flagIf(given->getRefQualifier() == clang::RQ_RValue, TENON_RVALUE_THIS) |
                   flagIf(given->getCallConv() == clang::CC_X86_64SysV, TENON_SYSV_ABI) |
                   flagIf(given->getCallConv() == clang::CC_Win64, TENON_MS_ABI) |
                   flagIf(given->getCallConv() == clang::CC_X86VectorCall, TENON_VECTORCALL) |
                   flagIf(given->getCallConv() == clang::CC_C, TENON_CDECL) |
                   flagIf(given->getCallConv() == clang::CC_X86StdCall, TENON_STDCALL) |
                   flagIf(given->getCallConv() == clang::CC_X86FastCall, TENON_FASTCALL) |
                   flagIf(given->getCallConv() == clang::CC_X86ThisCall, TENON_THISCALL);
  const tenon_type *made = tenon_type_function(type(given->getReturnType()), parameters.data(),
                                               parameters.size(), flags);
  static constexpr std::pair<clang::CallingConv, tenon_convention> ofClang[] = {
      {clang::CC_PreserveMost, TENON_PRESERVE_MOST}, {clang::CC_PreserveAll, TENON_PRESERVE_ALL},
      {clang::CC_PreserveNone, TENON_PRESERVE_NONE}, {clang::CC_IntelOclBicc, TENON_INTEL_OCL_BICC},
      {clang::CC_X86RegCall, TENON_REGCALL},         {clang::CC_Swift, TENON_SWIFTCALL},
      {clang::CC_SwiftAsync, TENON_SWIFTASYNCCALL}};
  for (const auto &[known, convention] : ofClang)
    if (known == given->getCallConv())
      made = tenon_type_with_convention(made, convention);
  return given->getHasRegParm() ? tenon_type_with_regparm(made, given->getRegParmType()) : made;
}

const tenon_type *Translator::objectType(clang::QualType given) {
  const clang::Type *element = given->getBaseElementTypeUnsafe();
  const auto *member = element->getAs<clang::MemberPointerType>();
  defined(member ? member->getMostRecentCXXRecordDecl() : element->getAsCXXRecordDecl());
  return type(given);
}

tenon_class *Translator::declared(const clang::CXXRecordDecl *decl) {
  if (!decl || decl->isDependentType())
    return nullptr;
  return tenon_class_declare(name(decl), kindOf(decl->getDefinitionOrSelf()));
}

tenon_class *Translator::defined(const clang::CXXRecordDecl *decl) {
  tenon_class *owner = declared(decl);
  decl = owner ? decl->getDefinition() : nullptr;
  if (!decl || !defined_.insert(decl).second)
    return owner;
  addOptions(owner, decl);
  for (const clang::CXXBaseSpecifier &base : decl->bases())
    tenon_class_add_base(owner, defined(base.getType()->getAsCXXRecordDecl()),
                         flagsOf(base.getAccessSpecifier()) |
                             flagIf(base.isVirtual(), TENON_VIRTUAL));
  for (const clang::Decl *member : decl->decls()) {
    if (const auto *field = dyn_cast<clang::FieldDecl>(member))
      addField(owner, field);
    else if (const auto *befriended = dyn_cast<clang::FriendDecl>(member))
      addFriend(owner, befriended);
    else if (const auto *method =
                 llvm::dyn_cast_or_null<clang::CXXMethodDecl>(member->getAsFunction());
             method && !method->isImplicit())
      methods_[method->getCanonicalDecl()] = addMethod(owner, method);
  }
  tenon_class_complete(owner);
  return owner;
}

void Translator::addField(tenon_class *owner, const clang::FieldDecl *field) {
  // An anonymous member has no name, but is no padding.
  std::string text = field->isAnonymousStructOrUnion() ? "anonymous" : field->getNameAsString();
  unsigned flags = flagsOf(field->getAccess()) |
                   flagIf(field->hasAttr<clang::PackedAttr>(), TENON_PACKED) |
                   flagIf(field->hasAttr<clang::NoUniqueAddressAttr>(), TENON_NO_UNIQUE_ADDRESS) |
                   flagIf(field->hasInClassInitializer(), TENON_INITIALIZED) |
                   flagIf(field->isMutable(), TENON_MUTABLE);
  if (field->isBitField())
    tenon_class_add_bit_field(owner, text.c_str(), type(field->getType()),
                              field->getBitWidthValue(), flags);
  else
    tenon_class_add_field(owner, text.c_str(), objectType(field->getType()),
                          field->getMaxAlignment() / 8, flags);
}

void Translator::addFriend(tenon_class *owner, const clang::FriendDecl *befriended) {
  const clang::TypeSourceInfo *written = befriended->getFriendType();
  if (const auto *named = written ? written->getType()->getAsCXXRecordDecl() : nullptr)
    tenon_class_add_friend(owner, name(named));
  else if (const auto *pattern =
               llvm::dyn_cast_or_null<clang::ClassTemplateDecl>(befriended->getFriendDecl()))
    tenon_class_add_friend(owner, plainName(pattern->getTemplatedDecl()));
}

const tenon_function *Translator::addMethod(tenon_class *owner,
                                            const clang::CXXMethodDecl *method) {
  // Overriding is left for the library to find.
  unsigned flags =
      flagsOf(method->getAccess()) | flagIf(method->isVirtualAsWritten(), TENON_VIRTUAL) |
      flagIf(method->isPureVirtual(), TENON_PURE) | flagIf(method->isStatic(), TENON_STATIC) |
      flagIf(method->isDeletedAsWritten(), TENON_DELETED) |
      flagIf(method->isExplicitlyDefaulted(), TENON_DEFAULTED) |
      flagIf(method->isInlined(), TENON_INLINE);
  if (llvm::isa<clang::CXXDestructorDecl>(method))
    return tenon_class_add_destructor(owner, flags);
  const tenon_type *signature = type(method->getType());
  // A template is left out if its type cannot be described, or does not tell it from an overload.
  if (method->getDescribedFunctionTemplate() &&
      (!signature || !method->getType()->isDependentType()))
    return nullptr;
  const tenon_function *added =
      llvm::isa<clang::CXXConstructorDecl>(method)
          ? tenon_class_add_constructor_with_defaults(
                owner, signature,
                llvm::count_if(method->parameters(),
                               std::mem_fn(&clang::ParmVarDecl::hasDefaultArg)),
                flags)
          : tenon_class_add_method(owner, identifierOf(method).c_str(), signature, flags);
  addTags(tenon_function_name(added), method);
  return added;
}

const tenon_function *Translator::function(const clang::FunctionDecl *decl) {
  decl = decl->getFirstDecl();
  if (const clang::FunctionTemplateDecl *pattern = decl->getPrimaryTemplate()) {
    std::vector<const tenon_argument *> given =
        arguments(decl->getTemplateSpecializationArgs()->asArray());
    return tenon_function_specialize(function(pattern->getTemplatedDecl()), given.data(),
                                     given.size());
  }
  const auto *method = dyn_cast<clang::CXXMethodDecl>(decl);
  if (!method)
    return tenon_function_declare(name(decl), type(decl->getType()),
                                  flagIf(decl->isExternC(), TENON_EXTERN_C));
  tenon_class *owner = defined(method->getParent());
  return llvm::isa<clang::CXXDestructorDecl>(method) ? tenon_class_destructor(owner)
                                                     : methods_.lookup(method);
}

const tenon_variable *Translator::variable(const clang::VarDecl *decl) {
  const auto *owner = dyn_cast<clang::CXXRecordDecl>(decl->getDeclContext());
  if (!owner)
    return tenon_variable_declare(name(decl), type(decl->getType()),
                                  flagIf(decl->isExternC(), TENON_EXTERN_C));
  return tenon_class_add_variable(declared(owner), identifierOf(decl).c_str(),
                                  type(decl->getType()), flagsOf(decl->getAccess()));
}

const tenon_variable *Translator::staticLocal(const clang::VarDecl *decl) {
  const auto *owner = llvm::cast<clang::FunctionDecl>(decl->getDeclContext());
  const clang::ASTContext &ast = decl->getASTContext();
  std::vector<llvm::StringRef> &earlier = localNames_[owner];
  const tenon_local_numbers numbers = {
      .position = static_cast<uint32_t>(earlier.size()),
      .namesakes = static_cast<uint32_t>(llvm::count(earlier, decl->getName())),
      .block =
          ast.getCXXABIKind() == clang::TargetCXXABI::Microsoft ? ast.getManglingNumber(decl) : 2};
  earlier.push_back(decl->getName());
  return tenon_variable_declare_local(function(owner), identifierOf(decl).c_str(),
                                      type(decl->getType()), &numbers);
}

} // namespace tenon::oracle
