// Says, in the report of a crash in LLVM, which function of the source it was working on.
#include "tool/compile/backend_crash_note.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/Regex.h"

namespace tenon::tool {

void BackendCrashNote::print(llvm::raw_ostream &out) const {
  // The pass managers name their function only in their own notes, which are printed after this.
  std::string later;
  llvm::raw_string_ostream stream(later);
  for (const PrettyStackTraceEntry *note = getNextEntry(); note; note = note->getNextEntry())
    note->print(stream);
  llvm::SmallVector<llvm::StringRef, 3> found;
  const bool isNamed = llvm::Regex(R"(function ('@"?|")([^"']+))").match(later, &found);
  const llvm::Function *function = isNamed ? module_.getFunction(found[2]) : nullptr;
  if (!function) {
    out << "compiling '" << module_.getName() << "'\n";
    return;
  }
  const llvm::MDNode *place = function->getMetadata("srcloc");
  if (sources_ && place) {
    const uint64_t encoding =
        llvm::mdconst::extract<llvm::ConstantInt>(place->getOperand(0))->getZExtValue();
    out << clang::SourceLocation::getFromRawEncoding(encoding).printToString(*sources_) << ": ";
  }
  out << "compiling '" << llvm::demangle(function->getName()) << "'\n";
}

} // namespace tenon::tool
