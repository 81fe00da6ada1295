// The object file that comes with a precompiled header, under cl's /Yc and /Yu.
#include "lower/unit/precompiled_object.h"

#include "clang/Lex/PreprocessorOptions.h"

namespace tenon::lower {
namespace {

struct PrecompiledObject {
  bool isMadeElsewhere = false;
};

} // namespace

void notePrecompiledObject(Unit &unit, const clang::PreprocessorOptions &options) {
  // Only those two flags end a precompiled header in the middle of a source file.
  const bool hasObject = !options.PCHThroughHeader.empty() || options.PCHWithHdrStop;
  unit.get<PrecompiledObject>().isMadeElsewhere =
      hasObject && !unit.language.BuildingPCHWithObjectFile;
}

/// Exported inline functions are there too, which their linkage already says.
bool isInPrecompiledObject(Unit &unit, const clang::Decl *definition) {
  if (!definition->isFromASTFile() || !unit.get<PrecompiledObject>().isMadeElsewhere)
    return false;
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(definition))
    return !function->isInlined() &&
           unit.ast.GetGVALinkageForFunction(function) == clang::GVA_StrongExternal;
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(definition))
    return unit.ast.GetGVALinkageForVariable(variable) == clang::GVA_StrongExternal;
  return llvm::isa<clang::FileScopeAsmDecl>(definition);
}

} // namespace tenon::lower
