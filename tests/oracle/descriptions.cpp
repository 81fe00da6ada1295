// Names and thunks as text.
#include "descriptions.h"

#include "abi/model/model.h"

#include "llvm/Support/FormatVariadic.h"

namespace tenon::oracle {

std::string nameOf(const clang::NamedDecl *decl) {
  if (!decl)
    return "-";
  std::string name = decl->getQualifiedNameAsString();
  if (const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(decl))
    name += " [" + method->getType().getCanonicalType().getAsString() + "]";
  return name;
}

std::string nameOf(const abi::Record *record) {
  return nameOf(record ? lower::declOf(*record) : nullptr);
}

std::string nameOf(const abi::Method *method) {
  return nameOf(method ? lower::declOf(*method) : nullptr);
}

std::string describe(const abi::Thunk &thunk) {
  if (thunk.isEmpty())
    return "";
  const abi::ThisAdjustment &self = thunk.thisAdjustment;
  const abi::ReturnAdjustment &result = thunk.returnAdjustment;
  return llvm::formatv(" this({0}, vcall {1}, vtordisp {2}, vbptr {3}, entry {4})"
                       " result({5}, vbase {6}, vbptr {7}, entry {8}) as {9}",
                       self.fixed, self.vcallOffsetOffset, self.vtordispOffset, self.vbptrOffset,
                       self.vbtableOffset, result.fixed, result.vbaseOffsetOffset,
                       result.vbptrOffset, result.vbtableIndex, nameOf(thunk.slotMethod));
}

std::string describe(lower::Unit &unit, const clang::ThunkInfo &thunk) {
  abi::Thunk same{{.fixed = thunk.This.NonVirtual}, {.fixed = thunk.Return.NonVirtual}};
  if (!unit.module.model.target().isMicrosoft()) {
    same.thisAdjustment.vcallOffsetOffset = thunk.This.Virtual.Itanium.VCallOffsetOffset;
    same.returnAdjustment.vbaseOffsetOffset = thunk.Return.Virtual.Itanium.VBaseOffsetOffset;
    return describe(same);
  }
  same.thisAdjustment.vtordispOffset = thunk.This.Virtual.Microsoft.VtordispOffset;
  same.thisAdjustment.vbptrOffset = thunk.This.Virtual.Microsoft.VBPtrOffset;
  same.thisAdjustment.vbtableOffset = thunk.This.Virtual.Microsoft.VBOffsetOffset;
  same.returnAdjustment.vbptrOffset = thunk.Return.Virtual.Microsoft.VBPtrOffset;
  same.returnAdjustment.vbtableIndex = thunk.Return.Virtual.Microsoft.VBIndex;
  if (thunk.Method)
    same.slotMethod = &lower::importMethod(unit, thunk.Method);
  return describe(same);
}

} // namespace tenon::oracle
