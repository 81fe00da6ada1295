// The line and the lexical block that each instruction belongs to.
#include "lower/debug/debug.h"
#include "lower/debug/debug_body.h"
#include "lower/debug/debug_unit.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtObjC.h"
#include "clang/Basic/SourceManager.h"

namespace tenon::lower {

llvm::DILocalScope *DebugBody::declarationScope() {
  Block &block = blocks_.back();
  if (block.pending.isInvalid())
    return block.scope;
  const SourcePosition start = debug.positionOf(std::exchange(block.pending, {}));
  block.scope = debug.builder.createLexicalBlock(block.scope, start.file, start.line, start.column);
  if (const llvm::DebugLoc current = body_.builder.getCurrentDebugLocation())
    body_.builder.SetCurrentDebugLocation(
        locationAt({current->getFile(), current.getLine(), current.getCol()}));
  return block.scope;
}

void DebugBody::beginInnerScope(clang::SourceLocation location) {
  if (blocks_.back().pending.isInvalid())
    blocks_.back().pending = location;
}

void DebugBody::introduce(const clang::NamedDecl *decl) {
  if (decl->getIdentifier() && !names_.insert(decl->getIdentifier()) &&
      !llvm::isa<clang::ParmVarDecl>(decl))
    beginInnerScope(decl->getLocation());
}

llvm::DILocation *DebugBody::locationAt(const SourcePosition &position) const {
  llvm::DILocalScope *scope = blocks_.back().scope;
  if (scope->getFile() != position.file)
    scope = debug.builder.createLexicalBlockFile(scope, position.file);
  return debug.locationIn(scope, position.line, position.column);
}

void DebugBody::moveTo(clang::SourceLocation location) {
  if (isLineHeld || isSettingUpCoroutine)
    return;
  RecentLocation &recent = recent_[location.getHashValue() % recent_.size()];
  if (location != recent.location || blocks_.back().scope != recent.scope)
    recent = {location, blocks_.back().scope, locationAt(debug.positionOf(location))};
  body_.builder.SetCurrentDebugLocation(recent.described);
}

void DebugBody::moveToNoLine() {
  if (!isLineHeld)
    body_.builder.SetCurrentDebugLocation(locationAt({blocks_.back().scope->getFile()}));
}

void setLocation(Body &body, clang::SourceLocation location) {
  if (location.isInvalid())
    return;
  body.location = location;
  if (!body.unit.options.getDebugInfo())
    return;
  if (DebugBody *described = debugBodyOf(body))
    described->moveTo(location);
}

void enterDebugStatement(Body &body, const clang::Stmt *stmt) {
  // A breakpoint on a label's line must move on to the code, or only falling through would hit it.
  if (llvm::isa<clang::LabelStmt, clang::SwitchCase>(stmt))
    return;
  const auto *expr = llvm::dyn_cast<clang::Expr>(stmt);
  setLocation(body, expr ? expr->getExprLoc() : stmt->getBeginLoc());
}

void leaveDebugStatement(Body &body, const clang::Stmt *stmt) {
  if (!body.unit.options.getDebugInfo() ||
      !llvm::isa<clang::IfStmt, clang::SwitchStmt, clang::WhileStmt, clang::DoStmt, clang::ForStmt,
                 clang::CXXForRangeStmt, clang::CXXTryStmt, clang::SEHTryStmt, clang::ObjCAtTryStmt,
                 clang::ObjCForCollectionStmt>(stmt))
    return;
  if (DebugBody *described = debugBodyOf(body))
    described->moveToNoLine();
}

/// A default argument belongs to the call, and a binding's way to its part belongs to the name.
/// A member's initialiser has lines of its own, unless they
/// would take a program's function into a library's header.
DefaultLocation::DefaultLocation(Body &body, const clang::Expr *use)
    : body_(body), outside_(body.location) {
  DebugBody *described = debugBodyOf(body);
  if (!described)
    return;
  const clang::SourceManager &sources = body.ast.getSourceManager();
  const auto *member = llvm::dyn_cast<clang::CXXDefaultInitExpr>(use);
  const clang::SourceLocation own = member ? member->getField()->getLocation() : use->getExprLoc();
  const bool entersLibrary =
      member && sources.isInSystemHeader(own) && !sources.isInSystemHeader(outside_);
  if (!entersLibrary)
    setLocation(body, own);
  wasHeld_ = described->isLineHeld;
  described->isLineHeld |= !member || entersLibrary;
}

DefaultLocation::~DefaultLocation() {
  if (DebugBody *described = debugBodyOf(body_))
    described->isLineHeld = wasHeld_;
  setLocation(body_, outside_);
}

void extendDebugPrologue(Body &body) {
  if (!debugBodyOf(body) || !body.builder.GetInsertBlock()->isEntryBlock())
    return;
  // A call that could be inlined must have a location.
  for (llvm::Instruction &instruction : *body.builder.GetInsertBlock())
    if (!llvm::isa<llvm::CallBase>(instruction))
      instruction.setDebugLoc({});
}

void beginDebugBlock(Body &body, clang::SourceLocation location) {
  DebugBody *described = body.unit.options.getDebugInfo() ? debugBodyOf(body) : nullptr;
  if (!described)
    return;
  described->isSettingUpCoroutine = false;
  if (described->debug.hasTypes())
    described->pushBlock(location);
}

void endDebugBlock(Body &body) {
  if (DebugBody *described = fullDebugBodyOf(body))
    described->popBlock();
}

void beginDebugHandler(Body &body, clang::SourceLocation location) {
  setLocation(body, location);
  if (debugBodyOf(body))
    for (llvm::Instruction &instruction : *body.builder.GetInsertBlock())
      instruction.setDebugLoc(body.builder.getCurrentDebugLocation());
  beginDebugBlock(body, location);
}

} // namespace tenon::lower
