// The queue of what a unit has still to define.
#include "lower/symbols/queue.h"

#include "clang/AST/Attr.h"

namespace tenon::lower {

void requireDefinition(Unit &unit, clang::GlobalDecl decl) {
  auto &queue = unit.get<DefinitionQueue>();
  if (queue.requested.insert(decl.getCanonicalDecl()).second)
    queue.pending.push_back(decl);
}

void noteReference(Unit &unit, clang::GlobalDecl decl) {
  const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl.getDecl());
  if (function ? function->hasBody()
               : definitionOf(unit, llvm::cast<clang::VarDecl>(decl.getDecl())) != nullptr)
    requireDefinition(unit, decl);
}

void noteAnnotations(Unit &unit, llvm::GlobalValue &symbol, const clang::Decl *decl) {
  if (decl->getMostRecentDecl()->hasAttr<clang::AnnotateAttr>())
    unit.get<DefinitionQueue>().annotated.emplace_back(&symbol, decl->getMostRecentDecl());
}

const clang::VarDecl *definitionOf(Unit &unit, const clang::VarDecl *variable) {
  // Later declarations do not inherit `alias`.
  if (llvm::any_of(variable->redecls(), [](const clang::VarDecl *each) {
        return each->hasAttr<clang::AliasAttr>() || each->hasAttr<clang::WeakRefAttr>();
      }))
    return nullptr;
  if (const clang::VarDecl *definition = variable->getDefinition())
    return definition;
  for (const clang::VarDecl *each = variable->getMostRecentDecl(); each;
       each = each->getPreviousDecl())
    if (each->isThisDeclarationADefinition() == clang::VarDecl::TentativeDefinition ||
        unit.ast.isMSStaticDataMemberInlineDefinition(each))
      return each;
  return nullptr;
}

} // namespace tenon::lower
