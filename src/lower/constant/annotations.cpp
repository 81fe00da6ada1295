// The `annotate` attribute, which leaves marks in the IR for other tools to read.
#include "lower/constant/annotations.h"

#include "lower/constant/constant.h"
#include "lower/symbols/queue.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

namespace tenon::lower {
namespace {

/// LLVM leaves what is in this section out of object files.
constexpr llvm::StringRef marksSection = "llvm.metadata";

struct AnnotationData {
  llvm::DenseMap<llvm::Constant *, llvm::GlobalVariable *> copies;
  /// Those of symbols, which may yet be replaced or removed.
  std::vector<llvm::WeakTrackingVH> entries;
};

llvm::Constant *addressOfMark(Unit &unit, llvm::Constant *value) {
  llvm::GlobalVariable *&global = unit.get<AnnotationData>().copies[value];
  if (!global) {
    global = new llvm::GlobalVariable(unit.module.ir, value->getType(), /*isConstant=*/true,
                                      llvm::GlobalValue::PrivateLinkage, value, ".annotation");
    global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    global->setSection(marksSection);
  }
  return global;
}

/// A struct of the arguments that follow the text, or a null pointer.
llvm::Constant *furtherArgumentsOf(Unit &unit, const clang::AnnotateAttr &mark) {
  llvm::SmallVector<llvm::Constant *, 4> values;
  for (const clang::Expr *argument : mark.args()) {
    const clang::APValue value = llvm::cast<clang::ConstantExpr>(argument)->getAPValueResult();
    const clang::QualType type = argument->isGLValue() && value.isLValue()
                                     ? unit.ast.getPointerType(argument->getType())
                                     : argument->getType();
    if (llvm::Constant *image = tryConstantImage(unit, value, type))
      values.push_back(image);
    else
      unit.unsupported(argument->getExprLoc(), "this argument of an annotation");
  }
  if (values.empty())
    return llvm::ConstantPointerNull::get(unit.module.pointerType());
  return addressOfMark(unit, llvm::ConstantStruct::getAnon(values));
}

/// `subject`, and what `mark` says of it.
template <typename Value>
llvm::SmallVector<Value *, 5> operandsOf(Unit &unit, Value *subject, const clang::Decl *decl,
                                         const clang::AnnotateAttr &mark) {
  llvm::SmallVector<Value *, 5> operands{subject};
  llvm::append_range(operands, annotationAt(unit, mark.getAnnotation(), decl->getLocation()));
  operands.push_back(furtherArgumentsOf(unit, mark));
  return operands;
}

} // namespace

llvm::SmallVector<llvm::Constant *, 4> annotationAt(Unit &unit, llvm::StringRef text,
                                                    clang::SourceLocation location) {
  llvm::LLVMContext &context = unit.module.context;
  const clang::PresumedLoc place = unit.ast.getSourceManager().getPresumedLoc(location);
  const llvm::StringRef file = place.isValid() ? place.getFilename() : "";
  return {addressOfMark(unit, llvm::ConstantDataArray::getString(context, text)),
          addressOfMark(unit, llvm::ConstantDataArray::getString(context, file)),
          llvm::ConstantInt::get(llvm::Type::getInt32Ty(context),
                                 place.isValid() ? place.getLine() : 0)};
}

void annotateLocal(Unit &unit, llvm::IRBuilderBase &builder, const clang::VarDecl *variable,
                   llvm::Value *storage) {
  for (const auto *mark : variable->specific_attrs<clang::AnnotateAttr>())
    builder.CreateIntrinsic(builder.getVoidTy(), llvm::Intrinsic::var_annotation,
                            operandsOf(unit, storage, variable, *mark));
}

llvm::Value *annotateMember(Unit &unit, llvm::IRBuilderBase &builder, const clang::FieldDecl *field,
                            llvm::Value *address) {
  for (const auto *mark : field->specific_attrs<clang::AnnotateAttr>())
    address = builder.CreateIntrinsic(address->getType(), llvm::Intrinsic::ptr_annotation,
                                      operandsOf(unit, address, field, *mark));
  return address;
}

bool annotatePendingSymbols(Unit &unit) {
  const auto symbols = std::exchange(unit.get<DefinitionQueue>().annotated, {});
  for (const auto &[symbol, decl] : symbols) {
    if (!symbol)
      continue;
    llvm::Constant *subject = llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        llvm::cast<llvm::Constant>(symbol), unit.module.pointerType());
    for (const auto *mark : decl->getMostRecentDecl()->specific_attrs<clang::AnnotateAttr>())
      unit.get<AnnotationData>().entries.emplace_back(
          llvm::ConstantStruct::getAnon(operandsOf(unit, subject, decl, *mark)));
  }
  return !symbols.empty();
}

void finishAnnotations(Unit &unit) {
  llvm::SetVector<llvm::Constant *> entries;
  for (llvm::Value *entry : unit.get<AnnotationData>().entries)
    if (entry)
      entries.insert(llvm::cast<llvm::Constant>(entry));
  if (entries.empty())
    return;
  auto *type = llvm::ArrayType::get(entries.front()->getType(), entries.size());
  auto *list = new llvm::GlobalVariable(
      unit.module.ir, type, /*isConstant=*/false, llvm::GlobalValue::AppendingLinkage,
      llvm::ConstantArray::get(type, entries.getArrayRef()), "llvm.global.annotations");
  list->setSection(marksSection);
}

} // namespace tenon::lower
