// The operands of an assembly statement, as arguments and results of an LLVM call.
#include "lower/body/features/asm/operands.h"

#include "emit/core/call/call_builder.h"
#include "lower/body/access/load_store.h"
#include "lower/body/access/objects.h"
#include "lower/body/features/asm/implicit_result.h"
#include "lower/body/frame/helper.h"
#include "lower/body/recursion.h"
#include "lower/symbols/functions.h"
#include "lower/types/types.h"

#include "clang/AST/Attr.h"
#include "llvm/ADT/StringExtras.h"

namespace tenon::lower {
namespace {

/// Whether an operand goes to a register as the integer that its bytes spell.
bool travelsAsBytes(clang::QualType type) {
  return isAggregate(type) || type->isAnyComplexType() || type->isMemberFunctionPointerType();
}

/// The register of `register int x asm("rax")`, if the operand names such a variable.
llvm::StringRef registerOfVariable(const clang::ASTContext &ast, const clang::Expr *operand) {
  const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(operand->IgnoreParenNoopCasts(ast));
  const auto *variable = name ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  if (!variable || variable->getStorageClass() != clang::SC_Register)
    return {};
  const auto *label = variable->getAttr<clang::AsmLabelAttr>();
  return label ? ast.getTargetInfo().getNormalizedGCCRegisterName(label->getLabel()) : "";
}

/// Converts between the types of two operands that share a register.
llvm::Value *fitToRegister(Body &body, llvm::Value *value, llvm::Type *type) {
  llvm::IRBuilder<> &builder = body.builder;
  llvm::Type *from = value->getType();
  if (from == type)
    return value;
  if (from->isFloatingPointTy() && type->isFloatingPointTy())
    return builder.CreateFPCast(value, type);
  const auto bitsOf = [&](llvm::Type *of) {
    return builder.getIntNTy(body.module.ir.getDataLayout().getTypeSizeInBits(of));
  };
  value = builder.CreateBitOrPointerCast(value, bitsOf(from));
  return builder.CreateBitOrPointerCast(builder.CreateZExtOrTrunc(value, bitsOf(type)), type);
}

/// In an `__asm` block, the name of a function does not decay to a pointer.
const clang::FunctionDecl *functionNamedBy(const clang::Expr *operand) {
  const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(operand);
  return name ? llvm::dyn_cast<clang::FunctionDecl>(name->getDecl()) : nullptr;
}

/// Where an address must first be loaded, LLVM would make `call f` read its target from f's code.
/// So a function that may be in another file is reached through a jump in this one.
llvm::Constant *directTargetOf(Unit &unit, const clang::FunctionDecl *function) {
  llvm::Constant *address = addressOfFunction(unit, function);
  if (unit.module.ir.getTargetTriple().isOSBinFormatCOFF()
          ? !function->getMostRecentDecl()->hasAttr<clang::DLLImportAttr>()
          : !function->isExternallyVisible())
    return address;
  return defineHelperLike(unit, "asm.jump", function,
                          [&](Body &body, const emit::CallLayout &layout) {
                            emit::forwardTailCall(body, layout, address, nullptr);
                          });
}

/// The one function of that name in the innermost scope around `context` that has the name.
const clang::FunctionDecl *lookUpFunction(clang::ASTContext &ast, const clang::DeclContext *context,
                                          llvm::StringRef name) {
  for (; context; context = context->getParent()) {
    if (!context->isLookupContext())
      continue;
    const clang::DeclContext::lookup_result found = context->lookup(&ast.Idents.get(name));
    if (!found.empty())
      return found.isSingleResult() ? found.front()->getUnderlyingDecl()->getAsFunction() : nullptr;
  }
  return nullptr;
}

bool wantsValue(const clang::TargetInfo::ConstraintInfo &info) {
  return info.allowsRegister() || !info.allowsMemory();
}

} // namespace

AsmOperands::AsmOperands(Body &body, const clang::AsmStmt *stmt)
    : body_(body), stmt_(stmt), target_(body.ast.getTargetInfo()),
      implicitResult_(implicitResultType(body, stmt)), written_(stmt->generateAsmString(body.ast)) {
  parseConstraints();
  if (implicitResult_)
    constraints_.emplace_back(implicitResult_->isIntegerTy(32) ? "=&{eax}" : "=&A");
  for (unsigned index = 0; index < stmt->getNumOutputs(); ++index)
    addOutput(index);
  for (unsigned index = 0; index < stmt->getNumInputs(); ++index)
    addInput(index);
  for (unsigned index = 0; index < stmt->getNumOutputs(); ++index)
    if (outputInfos_[index].isReadWrite())
      addReadHalf(index);
  if (llvm::isa<clang::MSAsmStmt>(stmt))
    addFunctionOffsets();
}

/// Sema makes no operand of `offset f`, and leaves the name as the source spells it.
void AsmOperands::addFunctionOffsets() {
  constexpr llvm::StringRef keyword = "offset ";
  const auto *context = llvm::cast<clang::DeclContext>(body_.origin);
  unsigned number = stmt_->getNumOutputs() + stmt_->getNumInputs();
  for (size_t at = 0;
       (at = llvm::StringRef(written_).find_insensitive(keyword, at)) != std::string::npos; ++at) {
    const llvm::StringRef name =
        llvm::StringRef(written_).drop_front(at + keyword.size()).take_while([](char letter) {
          return llvm::isAlnum(letter) || letter == '_';
        });
    const clang::FunctionDecl *function =
        name.empty() ? nullptr : lookUpFunction(body_.ast, context, name);
    if (!function || function->isTemplated())
      continue;
    addValue(addressOfFunction(body_.unit, function), "i", nullptr);
    written_.replace(at, keyword.size() + name.size(), "$" + std::to_string(number++));
  }
}

/// Sema has validated the constraints. Doing so again is how their meaning is read.
void AsmOperands::parseConstraints() {
  const auto *gnu = llvm::dyn_cast<clang::GCCAsmStmt>(stmt_);
  for (unsigned index = 0; index < stmt_->getNumOutputs(); ++index) {
    outputInfos_.emplace_back(stmt_->getOutputConstraint(index),
                              gnu ? gnu->getOutputName(index) : "");
    target_.validateOutputConstraint(outputInfos_.back());
  }
  for (unsigned index = 0; index < stmt_->getNumInputs(); ++index) {
    inputInfos_.emplace_back(stmt_->getInputConstraint(index), gnu ? gnu->getInputName(index) : "");
    target_.validateInputConstraint(outputInfos_, inputInfos_.back());
  }
}

/// A constraint in LLVM's spelling.
std::string AsmOperands::translate(llvm::StringRef text, const Constraint &info,
                                   const clang::Expr *operand) {
  const llvm::StringRef pinned = registerOfVariable(body_.ast, operand);
  if (pinned.empty() || info.hasTiedOperand())
    return target_.simplifyConstraint(text, &outputInfos_);
  if (!info.allowsRegister())
    body_.unit.error(operand->getExprLoc(), "a register variable needs a register constraint");
  return ((text.contains('&') ? "&{" : "{") + pinned + "}").str();
}

/// The type that holds an operand in a register, or null if none does.
llvm::Type *AsmOperands::registerType(clang::QualType type) const {
  if (type->isBooleanType())
    return body_.builder.getInt8Ty();
  if (!travelsAsBytes(type))
    return valueType(body_.unit, type);
  const uint64_t size = type->isConstantSizeType() ? sizeOf(body_.unit, type) : 0;
  return llvm::isPowerOf2_64(size) && size <= 16 ? body_.builder.getIntNTy(size * 8) : nullptr;
}

/// An output is as wide as the widest input that is tied to it.
llvm::Type *AsmOperands::outputRegisterType(unsigned index) const {
  clang::QualType type = stmt_->getOutputExpr(index)->getType();
  for (const auto [input, info] : llvm::enumerate(inputInfos_)) {
    if (!info.hasTiedOperand() || info.getTiedOperand() != index)
      continue;
    const clang::QualType tied = stmt_->getInputExpr(input)->getType();
    if (sizeOf(body_.unit, tied) > sizeOf(body_.unit, type))
      type = tied;
  }
  return registerType(type);
}

void AsmOperands::addOutput(unsigned index) {
  const Constraint &info = outputInfos_[index];
  const clang::Expr *operand = stmt_->getOutputExpr(index);
  Output output{emitLValue(body_, operand),
                translate(llvm::StringRef(info.getConstraintStr()).drop_front(), info, operand)};
  const bool mayBeInMemory = info.allowsMemory() && output.target.kind == LValue::Kind::Memory;
  if (!mayBeInMemory)
    output.type = outputRegisterType(index);
  if (!mayBeInMemory && !output.type)
    body_.unit.error(operand->getExprLoc(), "this assembly output does not fit in a register");

  if (output.type)
    constraints_.push_back("=" + output.constraint);
  else
    addAddress(output.target, "=*" + output.constraint, llvm::ModRefInfo::ModRef);
  outputs_.push_back(std::move(output));
}

void AsmOperands::addInput(unsigned index) {
  const Constraint &info = inputInfos_[index];
  const clang::Expr *operand = stmt_->getInputExpr(index);
  const clang::QualType type = operand->getType();
  std::string constraint = translate(info.getConstraintStr(), info, operand);
  llvm::Type *tiedType = info.hasTiedOperand() ? outputs_[info.getTiedOperand()].type : nullptr;

  clang::Expr::EvalResult folded;
  const bool isImmediate = !info.allowsRegister() && !info.allowsMemory();
  if (isImmediate && operand->EvaluateAsInt(folded, body_.ast)) {
    addValue(body_.builder.getInt(folded.Val.getInt()), std::move(constraint), tiedType);
  } else if (const clang::FunctionDecl *function = functionNamedBy(operand)) {
    const bool isCalled = llvm::StringRef(written_).contains(
        "${" + std::to_string(stmt_->getNumOutputs() + index) + ":P}");
    addAddress(lvalueAt(body_,
                        isCalled ? directTargetOf(body_.unit, function)
                                 : addressOfFunction(body_.unit, function),
                        body_.ast.CharTy),
               "*" + constraint, llvm::ModRefInfo::Ref);
  } else if (operand->isGLValue() || isAggregate(type)) {
    addRead(emitLValue(body_, operand), info, std::move(constraint), tiedType);
  } else if (wantsValue(info) && !travelsAsBytes(type)) {
    addValue(emitScalar(body_, operand), std::move(constraint), tiedType);
  } else {
    const LValue copy{allocateObject(body_, type), type};
    storeInitial(body_, emitScalar(body_, operand), copy);
    addRead(copy, info, std::move(constraint), tiedType);
  }
}

/// The input half is tied to its output by number, unless it is in memory.
void AsmOperands::addReadHalf(unsigned index) {
  const Output &output = outputs_[index];
  const Constraint &info = outputInfos_[index];
  if (output.type || (info.allowsRegister() && registerType(output.target.type))) {
    addRead(output.target, info, std::to_string(index), output.type);
    return;
  }
  std::string constraint = output.constraint;
  llvm::erase(constraint, '&');
  addAddress(output.target, "*" + constraint, llvm::ModRefInfo::Ref);
}

void AsmOperands::addRead(const LValue &source, const Constraint &info, std::string constraint,
                          llvm::Type *tiedType) {
  const bool hasAddress = source.kind == LValue::Kind::Memory;
  llvm::Type *type = wantsValue(info) || !hasAddress ? registerType(source.type) : nullptr;
  if (!type)
    addAddress(source, "*" + constraint, llvm::ModRefInfo::Ref);
  else if (travelsAsBytes(source.type))
    addValue(source.address.load(body_.builder, type, source.isVolatile()), std::move(constraint),
             tiedType);
  else
    addValue(load(body_, source), std::move(constraint), tiedType);
}

void AsmOperands::addValue(llvm::Value *value, std::string constraint, llvm::Type *tiedType) {
  if (!tiedType && value->getType()->isIntegerTy(1))
    tiedType = body_.builder.getInt8Ty();
  arguments_.push_back({tiedType ? fitToRegister(body_, value, tiedType) : value});
  constraints_.push_back(std::move(constraint));
}

void AsmOperands::addAddress(const LValue &object, std::string constraint,
                             llvm::ModRefInfo access) {
  arguments_.push_back({object.address.pointer, memoryType(body_.unit, object.type)});
  constraints_.push_back(std::move(constraint));
  memoryAccess_ |= access;
}

std::string AsmOperands::text() const {
  return implicitResult_ ? renumberOperands(written_) : written_;
}

llvm::Type *AsmOperands::resultType() const {
  llvm::SmallVector<llvm::Type *, 4> types;
  if (implicitResult_)
    types.push_back(implicitResult_);
  for (const Output &output : outputs_)
    if (output.type)
      types.push_back(output.type);
  if (types.empty())
    return body_.builder.getVoidTy();
  return types.size() == 1 ? types[0] : llvm::StructType::get(body_.module.context, types);
}

void AsmOperands::storeOutputs(llvm::Value *call) const {
  llvm::IRBuilder<> &builder = body_.builder;
  unsigned position = 0;
  const auto nextValue = [&] {
    return call->getType()->isStructTy() ? builder.CreateExtractValue(call, position++) : call;
  };
  if (implicitResult_)
    keepImplicitResult(body_, nextValue());
  for (const Output &output : outputs_) {
    if (!output.type)
      continue;
    llvm::Value *value = nextValue();
    const LValue &target = output.target;
    if (travelsAsBytes(target.type))
      target.address.store(builder, fitToRegister(body_, value, registerType(target.type)),
                           target.isVolatile());
    else
      store(body_, fitToRegister(body_, value, valueType(body_.unit, target.type)), target);
  }
}

} // namespace tenon::lower
