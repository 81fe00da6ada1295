// Describes the variables with static storage that a unit defines or uses, and its constants.
#include "lower/constant/constant.h"
#include "lower/debug/btf_tags.h"
#include "lower/debug/debug.h"
#include "lower/debug/debug_unit.h"
#include "lower/debug/entities.h"
#include "lower/debug/named_parts.h"
#include "lower/symbols/names.h"
#include "lower/types/types.h"

#include "clang/AST/Attr.h"

namespace tenon::lower {
namespace {

/// In bytes. A larger table that only the compiler reads is not worth its room in the program.
constexpr uint64_t largestCopiedConstant = 4096;

struct DebugGlobal {
  const clang::ValueDecl *decl;
  clang::QualType type;
  /// The function that is to see the name, or null for the declaration's own scope.
  llvm::DIScope *scope = nullptr;
  llvm::StringRef symbol = {};
  bool isLocalToUnit = true;
  bool isDefinition = true;
};

llvm::DIGlobalVariableExpression *declareDebugGlobal(DebugUnit &debug, const DebugGlobal &global,
                                                     llvm::ArrayRef<uint64_t> steps = {}) {
  const auto *variable = llvm::dyn_cast<clang::VarDecl>(global.decl);
  llvm::DIDerivedType *member =
      variable && variable->isStaticDataMember() ? debugStaticMember(debug, variable) : nullptr;
  llvm::DIScope *scope = global.scope || member ? global.scope : debugScopeOf(debug, global.decl);
  const SourcePosition position = debug.positionOf(global.decl->getLocation());
  const std::string name = debug.nameOf(global.decl);
  const llvm::StringRef symbol = llvm::GlobalValue::dropLLVMManglingEscape(global.symbol);
  return debug.builder.createGlobalVariableExpression(
      scope ? scope : debug.compileUnit, name, symbol == name ? "" : symbol, position.file,
      position.line, debugType(debug, global.type), global.isLocalToUnit, global.isDefinition,
      debug.builder.createExpression(steps), member, debugTemplateArguments(debug, global.decl),
      explicitAlignmentOf(global.decl), btfTagsOf(debug, global.decl));
}

bool isSymbolInUse(Unit &unit, const clang::ValueDecl *decl) {
  const llvm::GlobalValue *symbol = symbolInModule(unit, decl);
  return symbol && (!symbol->isDeclarationForLinker() || !symbol->use_empty());
}

/// Whether an image of `value` would name only symbols that the program needs anyway.
bool isSelfContained(Unit &unit, const clang::APValue &value) {
  const auto allParts = [&](unsigned count, auto part) {
    return llvm::all_of(llvm::seq(count),
                        [&](unsigned at) { return isSelfContained(unit, part(at)); });
  };
  switch (value.getKind()) {
  case clang::APValue::LValue:
    if (const auto *target = value.getLValueBase().dyn_cast<const clang::ValueDecl *>())
      return isSymbolInUse(unit, target);
    return !value.getLValueBase() || llvm::isa_and_present<clang::StringLiteral>(
                                         value.getLValueBase().dyn_cast<const clang::Expr *>());
  case clang::APValue::MemberPointer:
    return !llvm::isa_and_present<clang::FunctionDecl>(value.getMemberPointerDecl());
  case clang::APValue::AddrLabelDiff:
    return false;
  case clang::APValue::Array:
    return allParts(value.getArrayInitializedElts(),
                    [&](unsigned at) -> auto & { return value.getArrayInitializedElt(at); }) &&
           (!value.hasArrayFiller() || isSelfContained(unit, value.getArrayFiller()));
  case clang::APValue::Struct:
    return allParts(value.getStructNumBases(),
                    [&](unsigned at) -> auto & { return value.getStructBase(at); }) &&
           allParts(value.getStructNumFields(),
                    [&](unsigned at) -> auto & { return value.getStructField(at); });
  case clang::APValue::Union:
    return !value.getUnionField() || isSelfContained(unit, value.getUnionValue());
  default:
    return true;
  }
}

/// A table pointer is in the image of an object, but not in its value.
bool holdsTablePointer(const clang::ASTContext &ast, clang::QualType type) {
  const clang::CXXRecordDecl *record = ast.getBaseElementType(type)->getAsCXXRecordDecl();
  const auto holdsOne = [&](const auto &part) { return holdsTablePointer(ast, part.getType()); };
  return record && (record->isDynamicClass() || llvm::any_of(record->bases(), holdsOne) ||
                    llvm::any_of(llvm::make_pointee_range(record->fields()), holdsOne));
}

/// The variable or the string that a constant pointer or reference leads into, or null.
llvm::GlobalVariable *referentGlobalOf(DebugUnit &debug, const clang::APValue &value) {
  if (!value.isLValue() || debug.isCodeView())
    return nullptr;
  const clang::APValue::LValueBase base = value.getLValueBase();
  if (const auto *target = base.dyn_cast<const clang::ValueDecl *>())
    return debug.globalOf(target);
  const auto *text =
      llvm::dyn_cast_or_null<clang::StringLiteral>(base.dyn_cast<const clang::Expr *>());
  return text ? llvm::cast<llvm::GlobalVariable>(addressOfString(debug.unit, text)) : nullptr;
}

void describeConstant(DebugUnit &debug, const DebugGlobal &constant, const clang::APValue &value) {
  Unit &unit = debug.unit;
  std::optional<uint64_t> number;
  if (value.isInt() && value.getInt().getBitWidth() <= 64)
    number = value.getInt().extend(64).getZExtValue();
  else if (value.isFloat() && sizeOf(unit, constant.type) <= 8)
    number = value.getFloat().bitcastToAPInt().getZExtValue();
  if (number) {
    declareDebugGlobal(debug, constant,
                       {llvm::dwarf::DW_OP_constu, *number, llvm::dwarf::DW_OP_stack_value});
    return;
  }
  // Any other gets a copy in memory, unless the optimiser would only delete that.
  const bool isCopied = !unit.isOptimizing() &&
                        sizeOf(unit, constant.type) <= largestCopiedConstant &&
                        isSelfContained(unit, value) && !holdsTablePointer(unit.ast, constant.type);
  if (llvm::Constant *image = isCopied ? tryConstantImage(unit, value, constant.type) : nullptr) {
    llvm::cast<llvm::GlobalVariable>(addressOfImage(unit, image, constant.type).pointer)
        ->addDebugInfo(declareDebugGlobal(debug, constant));
  } else if (llvm::GlobalVariable *target = referentGlobalOf(debug, value)) {
    const DebugPath address = DebugPath().offsetBy(value.getLValueOffset().getQuantity());
    target->addDebugInfo(
        declareDebugGlobal(debug, constant, address.then({llvm::dwarf::DW_OP_stack_value}).steps));
  }
}

/// A variable that has no description yet, or that a function sees though it is another's local.
void describeUsedVariable(DebugUnit &debug, const clang::VarDecl *variable, llvm::DIScope *scope) {
  if (llvm::GlobalVariable *defined = debug.globalOf(variable)) {
    if (scope)
      defined->addDebugInfo(declareDebugGlobal(debug, {variable, variable->getType(), scope}));
    return;
  }
  const clang::VarDecl *initialized = nullptr;
  const clang::Expr *init = variable->getAnyInitializer(initialized);
  if (!init) {
    // A debugger finds it by its symbol, even in a library that has no debug information.
    if (variable->hasExternalStorage() && !variable->isStaticDataMember())
      declareDebugGlobal(debug, {.decl = variable,
                                 .type = variable->getMostRecentDecl()->getType(),
                                 .symbol = symbolName(debug.unit, variable),
                                 .isLocalToUnit = false,
                                 .isDefinition = false});
    return;
  }
  const clang::QualType type = initialized->getType();
  const bool isConstant = !init->isValueDependent() && !type.isVolatileQualified() &&
                          (type->isReferenceType() || type.isConstant(debug.unit.ast));
  const clang::APValue *value = isConstant ? initialized->evaluateValue() : nullptr;
  if (value)
    describeConstant(debug, {initialized, type, scope}, *value);
}

} // namespace

llvm::GlobalValue *symbolInModule(Unit &unit, const clang::ValueDecl *decl) {
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
    return unit.module.ir.getNamedValue(symbolName(unit, function));
  const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl);
  return variable && variable->hasGlobalStorage()
             ? unit.module.ir.getNamedValue(symbolName(unit, variable))
             : nullptr;
}

llvm::GlobalVariable *DebugUnit::globalOf(const clang::Decl *variable) const {
  return llvm::dyn_cast_or_null<llvm::GlobalVariable>(globals.lookup(variable->getCanonicalDecl()));
}

void describeConstant(DebugUnit &debug, const clang::ValueDecl *name, clang::QualType type,
                      const clang::APValue &value, llvm::DIScope *scope) {
  describeConstant(debug, {name, type, scope}, value);
}

void describeUsedVariables(DebugUnit &debug) {
  for (auto [variable, scope] : debug.usedVariables.takeVector())
    if (!variable->hasAttr<clang::NoDebugAttr>())
      describeUsedVariable(debug, variable, scope);
}

void describeGlobal(Unit &unit, const clang::VarDecl *variable, llvm::GlobalVariable &global) {
  DebugUnit *debug = fullDebugUnitOf(unit);
  if (!debug || global.isDeclaration() || variable->hasAttr<clang::NoDebugAttr>())
    return;
  debug->globals[variable->getCanonicalDecl()] = &global;
  if (!variable->isStaticLocal())
    describeUsesIn(*debug, variable);
  DebugGlobal described{variable, variable->getType(), nullptr,
                        variable->isStaticLocal() ? "" : global.getName(),
                        global.hasLocalLinkage()};
  for (const auto &[part, path] : namedPartsOf(unit, variable)) {
    // CodeView can add an offset to a symbol, and no more.
    int64_t offset = 0;
    llvm::DIScope *scope = debugScopeOf(*debug, variable);
    if (!debug->isCodeView() ||
        debug->builder.createExpression(path.steps)->extractIfOffset(offset))
      global.addDebugInfo(declareDebugGlobal(
          *debug, {part, part->getType(), scope ? scope : debug->compileUnit}, path.steps));
  }
  if (!variable->getIdentifier() || debug->blockStatics.contains(variable))
    return;
  // A tentative definition of an array of unknown bound has one element.
  if (const auto *open = unit.ast.getAsIncompleteArrayType(described.type))
    described.type = unit.ast.getConstantArrayType(open->getElementType(), llvm::APInt(32, 1),
                                                   nullptr, clang::ArraySizeModifier::Normal, 0);
  global.addDebugInfo(declareDebugGlobal(*debug, described));
}

} // namespace tenon::lower
