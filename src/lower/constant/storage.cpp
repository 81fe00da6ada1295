// Objects with static storage that no variable declares: literals, temporaries and the like.
#include "lower/constant/constant.h"
#include "lower/constant/variables.h"
#include "lower/symbols/functions.h"
#include "lower/symbols/linkage.h"
#include "lower/symbols/names.h"
#include "lower/types/types.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"

namespace tenon::lower {
namespace {

struct UnnamedObjects {
  llvm::DenseMap<llvm::Constant *, llvm::GlobalVariable *> copies;
  llvm::DenseMap<const void *, llvm::GlobalVariable *> bySyntax;
  llvm::DenseMap<const clang::MaterializeTemporaryExpr *, StaticTemporary> temporaries;
};

llvm::GlobalVariable *makeObject(Unit &unit, const llvm::Twine &name, clang::QualType type,
                                 llvm::GlobalValue::LinkageTypes linkage) {
  llvm::Constant *zeros = zeroImage(unit, type);
  auto *global = new llvm::GlobalVariable(unit.module.ir, zeros->getType(), /*isConstant=*/false,
                                          linkage, zeros, name);
  global->setAlignment(alignOf(unit, type));
  addComdatIfMergeable(unit, *global);
  return global;
}

llvm::GlobalVariable *privateCopy(Unit &unit, llvm::Constant *image, llvm::Align alignment,
                                  const llvm::Twine &name) {
  llvm::GlobalVariable *&global = unit.get<UnnamedObjects>().copies[image];
  if (!global) {
    global = new llvm::GlobalVariable(unit.module.ir, image->getType(), /*isConstant=*/true,
                                      llvm::GlobalValue::PrivateLinkage, image, name);
    global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  }
  global->setAlignment(std::max(alignment, global->getAlign().valueOrOne()));
  return global;
}

/// A read-only object that every unit defines alike, under the name that the ABI gives it.
llvm::Constant *sharedConstant(Unit &unit, const clang::ValueDecl *decl,
                               const clang::APValue &value, llvm::StringRef name) {
  auto &known = unit.get<UnnamedObjects>().bySyntax;
  if (llvm::GlobalVariable *global = known.lookup(decl))
    return global;
  const bool isShared = !name.empty() && decl->isExternallyVisible();
  llvm::GlobalVariable *global = makeObject(unit, name, decl->getType(),
                                            isShared ? llvm::GlobalValue::LinkOnceODRLinkage
                                                     : llvm::GlobalValue::PrivateLinkage);
  known[decl] = global;
  global->setConstant(true);
  if (llvm::Constant *image = tryConstantImage(unit, value, decl->getType()))
    global->replaceInitializer(image);
  else
    unit.unsupported(decl->getLocation(), "this constant object");
  return global;
}

llvm::Constant *addressOfGuid(Unit &unit, const clang::MSGuidDecl *guid) {
  const llvm::StringRef name = symbolName(unit, guid);
  if (llvm::GlobalValue *known = unit.module.ir.getNamedValue(name))
    return known;
  // The program's own _GUID may be incomplete, or of another shape.
  const clang::MSGuidDecl::Parts parts = guid->getParts();
  llvm::IRBuilder<> make(unit.module.context);
  llvm::Constant *image = llvm::ConstantStruct::getAnon(
      {make.getInt32(parts.Part1), make.getInt16(parts.Part2), make.getInt16(parts.Part3),
       llvm::ConstantDataArray::get(unit.module.context, parts.Part4And5)});
  auto *global = new llvm::GlobalVariable(unit.module.ir, image->getType(), /*isConstant=*/true,
                                          llvm::GlobalValue::LinkOnceODRLinkage, image, name);
  global->setAlignment(llvm::Align(8));
  addComdatIfMergeable(unit, *global);
  return global;
}

/// The value that constant initialisation gave the temporary, which its owner may have changed.
llvm::Constant *initialImage(Unit &unit, const clang::MaterializeTemporaryExpr *temporary,
                             const clang::VarDecl *owner, const clang::Expr *init) {
  if (owner->evaluateValue()) {
    const clang::APValue *value = temporary->getOrCreateValue(/*MayCreate=*/false);
    if (value && value->hasValue())
      return tryConstantImage(unit, *value, init->getType());
  }
  return init->getType().isDestructedType() ? nullptr
                                            : tryConstantImage(unit, init, init->getType());
}

} // namespace

bool isImmutable(Unit &unit, clang::QualType type) {
  return type.isConstantStorage(unit.ast, /*ExcludeCtor=*/true, /*ExcludeDtor=*/false);
}

llvm::Constant *stringImage(Unit &unit, const clang::StringLiteral *text, clang::QualType type) {
  const uint64_t count = unit.ast.getAsConstantArrayType(type)->getZExtSize();
  const unsigned width = text->getCharByteWidth();
  llvm::Type *character = llvm::IntegerType::get(unit.module.context, width * 8);
  // A long tail of zeros is described, not stored.
  constexpr uint64_t longTail = 4096;
  const uint64_t stored = count > text->getLength() + longTail ? text->getLength() + 1 : count;
  std::string bytes = text->getBytes().str();
  bytes.resize(stored * width);
  llvm::Constant *head = llvm::ConstantDataArray::getRaw(bytes, stored, character);
  if (stored == count)
    return head;
  return llvm::ConstantStruct::getAnon(
      {head, llvm::Constant::getNullValue(llvm::ArrayType::get(character, count - stored))});
}

llvm::Constant *addressOfText(Unit &unit, llvm::StringRef text) {
  return privateCopy(unit, llvm::ConstantDataArray::getString(unit.module.context, text),
                     llvm::Align(), ".str");
}

Address addressOfImage(Unit &unit, llvm::Constant *image, clang::QualType type) {
  return addressOfImage(unit, image, alignOf(unit, type));
}

Address addressOfImage(Unit &unit, llvm::Constant *image, llvm::Align alignment) {
  return {privateCopy(unit, image, alignment, ".constant"), alignment};
}

llvm::Constant *addressOfString(Unit &unit, const clang::StringLiteral *text) {
  llvm::Constant *image = stringImage(unit, text, text->getType());
  const llvm::Align alignment(text->getCharByteWidth());
  const bool isWritable = unit.language.WritableStrings;
  if (!isWritable && !manglerOf(unit).shouldMangleStringLiteral(text))
    return privateCopy(unit, image, alignment, ".str");
  // MSVC gives each literal a COMDAT that is named after its text, for the linker to merge.
  llvm::SmallString<64> name;
  llvm::raw_svector_ostream out(name);
  if (!isWritable)
    manglerOf(unit).mangleStringLiteral(text, out);
  llvm::GlobalVariable *known = isWritable ? unit.get<UnnamedObjects>().bySyntax.lookup(text)
                                           : unit.module.ir.getNamedGlobal(name);
  if (known)
    return known;
  llvm::GlobalVariable *global = makeObject(unit, name, text->getType(),
                                            isWritable ? llvm::GlobalValue::PrivateLinkage
                                                       : llvm::GlobalValue::LinkOnceODRLinkage);
  global->replaceInitializer(image);
  global->setConstant(!isWritable);
  if (isWritable)
    unit.get<UnnamedObjects>().bySyntax[text] = global;
  else
    global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  return global;
}

llvm::Constant *addressOfCompoundLiteral(Unit &unit, const clang::CompoundLiteralExpr *literal) {
  auto &known = unit.get<UnnamedObjects>().bySyntax;
  if (llvm::GlobalVariable *global = known.lookup(literal))
    return global;
  if (!literal->isFileScope())
    return nullptr;
  const clang::QualType type = literal->getType();
  llvm::GlobalVariable *global =
      makeObject(unit, ".literal", type, llvm::GlobalValue::InternalLinkage);
  known[literal] = global;
  global->setConstant(isImmutable(unit, type));
  if (llvm::Constant *image = tryConstantImage(unit, literal->getInitializer(), type))
    global->replaceInitializer(image);
  else
    unit.unsupported(literal->getExprLoc(), "a static compound literal that is not constant");
  return global;
}

llvm::Constant *addressOfDecl(Unit &unit, const clang::ValueDecl *decl) {
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
    return addressOfFunction(unit, function);
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl))
    return variable->hasLocalStorage() ? nullptr : addressOfVariable(unit, variable);
  if (const auto *guid = llvm::dyn_cast<clang::MSGuidDecl>(decl))
    return addressOfGuid(unit, guid);
  if (const auto *parameter = llvm::dyn_cast<clang::TemplateParamObjectDecl>(decl))
    return sharedConstant(unit, decl, parameter->getValue(), symbolName(unit, parameter));
  if (const auto *unnamed = llvm::dyn_cast<clang::UnnamedGlobalConstantDecl>(decl))
    return sharedConstant(unit, decl, unnamed->getValue(), "");
  return nullptr;
}

StaticTemporary staticTemporaryOf(Unit &unit, const clang::MaterializeTemporaryExpr *temporary) {
  auto &known = unit.get<UnnamedObjects>().temporaries;
  if (const auto found = known.find(temporary); found != known.end())
    return found->second;
  const auto *owner = llvm::cast<clang::VarDecl>(temporary->getExtendingDecl());
  const clang::Expr *init = temporary->getSubExpr()->skipRValueSubobjectAdjustments();
  const clang::QualType type =
      init == temporary->getSubExpr() ? temporary->getType() : init->getType();
  llvm::SmallString<64> name;
  llvm::raw_svector_ostream out(name);
  manglerOf(unit).mangleReferenceTemporary(owner, temporary->getManglingNumber(), out);
  // Other units reach the temporary by name only where they too may define its owner.
  llvm::GlobalValue::LinkageTypes linkage = definitionLinkage(unit, owner);
  if (llvm::GlobalValue::isExternalLinkage(linkage))
    linkage = owner->isStaticDataMember() && owner->getFirstDecl()->hasInit()
                  ? llvm::GlobalValue::LinkOnceODRLinkage
                  : llvm::GlobalValue::InternalLinkage;
  StaticTemporary made{makeObject(unit, name, type, linkage)};
  if (!made.global->hasLocalLinkage())
    made.global->setVisibility(toLlvmVisibility(owner->getVisibility()));
  made.global->setThreadLocal(owner->getTLSKind() != clang::VarDecl::TLS_None);
  known[temporary] = made;
  if (llvm::Constant *image = initialImage(unit, temporary, owner, init)) {
    made.global->replaceInitializer(image);
    made.global->setConstant(isImmutable(unit, type));
  } else {
    made.needsDynamicInit = true;
  }
  return known[temporary] = made;
}

} // namespace tenon::lower
