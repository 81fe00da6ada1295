// The tags that pahole copies from DWARF into the BTF of a Linux kernel.
#include "lower/debug/btf_tags.h"

#include "clang/AST/Attr.h"

namespace tenon::lower {
namespace {

llvm::Metadata *btfTag(DebugUnit &debug, llvm::StringRef kind, llvm::StringRef text) {
  llvm::LLVMContext &context = debug.unit.module.context;
  return llvm::MDNode::get(
      context, {llvm::MDString::get(context, kind), llvm::MDString::get(context, text)});
}

} // namespace

llvm::DINodeArray btfTagsOf(DebugUnit &debug, const clang::Decl *decl) {
  if (!decl->hasAttr<clang::BTFDeclTagAttr>())
    return nullptr;
  llvm::SmallVector<llvm::Metadata *, 2> tags;
  for (const auto *tag : decl->specific_attrs<clang::BTFDeclTagAttr>())
    tags.push_back(btfTag(debug, "btf_decl_tag", tag->getBTFDeclTag()));
  return debug.builder.getOrCreateArray(tags);
}

llvm::DINodeArray btfTagsOfPointee(DebugUnit &debug, clang::QualType pointee) {
  llvm::SmallVector<llvm::Metadata *, 2> tags;
  // The last one written is the outermost. Those of a typedef are not the pointer's.
  for (;;) {
    if (const auto *macro = llvm::dyn_cast<clang::MacroQualifiedType>(pointee)) {
      pointee = macro->getUnderlyingType();
    } else if (const auto *tagged = llvm::dyn_cast<clang::BTFTagAttributedType>(pointee)) {
      tags.insert(tags.begin(), btfTag(debug, "btf_type_tag", tagged->getAttr()->getBTFTypeTag()));
      pointee = tagged->getWrappedType();
    } else {
      return tags.empty() ? nullptr : debug.builder.getOrCreateArray(tags);
    }
  }
}

} // namespace tenon::lower
