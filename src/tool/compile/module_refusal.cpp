// Refuses C++20 modules, which no flag need announce.
#include "tool/compile/module_refusal.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/Module.h"

namespace tenon::tool {
namespace {

class ModuleRefusal final : public clang::ASTConsumer {
  void HandleTranslationUnit(clang::ASTContext &ast) override {
    const clang::Module *module = ast.getCurrentNamedModule();
    if (!module)
      return;
    clang::DiagnosticsEngine &diagnostics = ast.getDiagnostics();
    diagnostics.Report(module->DefinitionLoc,
                       diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
        << moduleRefusal;
  }
};

} // namespace

std::unique_ptr<clang::ASTConsumer> createModuleRefusal() {
  return std::make_unique<ModuleRefusal>();
}

} // namespace tenon::tool
