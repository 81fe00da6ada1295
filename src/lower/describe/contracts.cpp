// Describing the attributes by which callers' code is shaped.
#include "lower/describe/describer.h"

#include "clang/AST/Attr.h"

namespace tenon::lower {
namespace {

void describePromises(described::Function &function, const clang::Decl *decl) {
  const clang::FunctionDecl *plain = decl->getAsFunction();
  const std::pair<bool, const char *> promises[] = {
      {plain ? plain->isNoReturn() : decl->hasAttr<clang::NoReturnAttr>(), "noreturn"},
      {decl->hasAttr<clang::ConstAttr>(), "const"},
      {decl->hasAttr<clang::ConstAttr>() || decl->hasAttr<clang::PureAttr>(), "pure"},
      {decl->hasAttr<clang::NoThrowAttr>() && !function.isNoexcept, "nothrow"},
      {decl->hasAttr<clang::RestrictAttr>(), "malloc"},
      {decl->hasAttr<clang::ReturnsNonNullAttr>(), "returns_nonnull"},
      {decl->hasAttr<clang::NSReturnsRetainedAttr>(), "ns_returns_retained"}};
  for (const auto &[holds, word] : promises)
    if (holds)
      function.promises.emplace_back(word);
  if (const auto *size = decl->getAttr<clang::AllocSizeAttr>())
    function.promises.push_back("alloc_size " +
                                std::to_string(size->getElemSizeParam().getSourceIndex()));
  // An alignment promises each smaller one too.
  if (const auto *aligned = decl->getAttr<clang::AssumeAlignedAttr>())
    if (const auto bytes = aligned->getAlignment()->getIntegerConstantExpr(decl->getASTContext()))
      for (uint64_t each = bytes->getLimitedValue(); each > 1; each /= 2)
        function.promises.push_back("assume_aligned " + std::to_string(each));
}

} // namespace

void describeContract(described::Function &function, const clang::Decl *decl,
                      llvm::ArrayRef<clang::ParmVarDecl *> parameters) {
  describePromises(function, decl);
  if (decl->hasAttr<clang::ReturnsTwiceAttr>())
    function.demands.emplace_back("returns_twice");
  if (decl->hasAttr<clang::NSReturnsRetainedAttr>())
    function.demands.emplace_back("ns_returns_retained");
  for (const auto [index, parameter] : llvm::enumerate(parameters)) {
    const clang::QualType type = parameter->getType();
    if (type->isAnyPointerType() &&
        (parameter->hasAttr<clang::NonNullAttr>() ||
         llvm::any_of(decl->specific_attrs<clang::NonNullAttr>(),
                      [&](const clang::NonNullAttr *each) { return each->isNonNull(index); })))
      function.demands.push_back("nonnull " + std::to_string(index + 1));
    if (type.isRestrictQualified())
      function.demands.push_back("restrict " + std::to_string(index + 1));
  }
}

} // namespace tenon::lower
