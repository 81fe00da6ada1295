// Describes functions.
#include "lower/debug/debug_body.h"

#include "lower/debug/btf_tags.h"
#include "lower/debug/debug.h"
#include "lower/debug/entities.h"

#include "clang/AST/Attr.h"
#include "llvm/IR/InstIterator.h"

namespace tenon::lower {
namespace {

llvm::DISubprogram::DISPFlags definitionFlagsOf(const DebugUnit &debug, const llvm::Function &ir) {
  return llvm::DISubprogram::toSPFlags(ir.hasLocalLinkage(), /*IsDefinition=*/true,
                                       debug.unit.isOptimizing());
}

llvm::DISubroutineType *untypedSubroutine(DebugUnit &debug) {
  return debug.builder.createSubroutineType(debug.builder.getOrCreateTypeArray({}));
}

llvm::DISubprogram *describeHelperFunction(DebugUnit &debug, const llvm::Function &ir,
                                           const SourcePosition &position) {
  return debug.builder.createFunction(position.file, "", ir.getName(), position.file, position.line,
                                      untypedSubroutine(debug), position.line,
                                      llvm::DINode::FlagArtificial, definitionFlagsOf(debug, ir));
}

llvm::DISubprogram *describeSourceFunction(DebugUnit &debug, Body &body, unsigned firstLine) {
  const clang::FunctionDecl *function = body.functionDecl();
  const SourcePosition position = debug.positionOf(function->getLocation());
  const std::string name = debug.nameOf(function);
  llvm::StringRef symbol = llvm::GlobalValue::dropLLVMManglingEscape(body.ir.getName());
  // gdb would show the symbol of an Objective-C method in place of its name.
  if (symbol == name || name.starts_with("-[") || name.starts_with("+["))
    symbol = {};
  llvm::DINode::DIFlags flags = llvm::DINode::FlagZero;
  if (function->hasPrototype())
    flags |= llvm::DINode::FlagPrototyped;
  if (function->isImplicit() || function->hasAttr<clang::ArtificialAttr>())
    flags |= llvm::DINode::FlagArtificial;
  if (function->isNoReturn())
    flags |= llvm::DINode::FlagNoReturn;
  if (debug.describesCalls())
    flags |= llvm::DINode::FlagAllCallsDescribed;
  if (!debug.hasTypes())
    return debug.builder.createFunction(
        position.file, debug.isCodeView() ? function->getQualifiedNameAsString() : name,
        debug.unit.options.DebugInfoForProfiling ? symbol : "", position.file, position.line,
        untypedSubroutine(debug), firstLine, flags, definitionFlagsOf(debug, body.ir));

  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
  llvm::DIScope *scope = debugScopeOf(debug, function);
  return debug.builder.createFunction(
      scope ? scope : position.file, name, symbol, position.file, position.line,
      debugTypeOfFunction(debug, function), firstLine, flags, definitionFlagsOf(debug, body.ir),
      debugTemplateArguments(debug, function), method ? debugMethod(debug, method) : nullptr,
      /*ThrownTypes=*/nullptr, btfTagsOf(debug, function));
}

} // namespace

llvm::DISubroutineType *debugTypeOfFunction(DebugUnit &debug, const clang::FunctionDecl *function) {
  const auto *type = function->getType()->castAs<clang::FunctionType>();
  // The definition `f() {}` takes nothing, though its type leaves that open.
  if (llvm::isa<clang::FunctionNoProtoType>(type))
    type = debug.unit.ast.getFunctionType(type->getReturnType(), {}, {})
               ->castAs<clang::FunctionType>();
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
  const bool hasThis = method && method->isImplicitObjectMemberFunction();
  return debugFunctionType(debug, type, hasThis ? method->getThisType() : clang::QualType());
}

void describeCallees(DebugUnit &debug) {
  llvm::DIFile *file = debug.compileUnit->getFile();
  for (llvm::Function &callee : debug.unit.module.ir)
    if (callee.isDeclaration() && !callee.isIntrinsic() && !callee.use_empty()) {
      const llvm::StringRef symbol = llvm::GlobalValue::dropLLVMManglingEscape(callee.getName());
      callee.setSubprogram(debug.builder.createFunction(
          file, symbol, symbol, file, 0, untypedSubroutine(debug), 0, llvm::DINode::FlagZero,
          llvm::DISubprogram::SPFlagOptimized));
    }
}

void describeForwarders(DebugUnit &debug) {
  for (llvm::Function &function : debug.unit.module.ir) {
    if (function.isDeclaration() || function.getSubprogram() ||
        debug.hiddenFunctions.contains(&function))
      continue;
    llvm::DISubprogram *subprogram = describeHelperFunction(debug, function, debug.positionOf({}));
    function.setSubprogram(subprogram);
    llvm::DILocation *noLine = llvm::DILocation::get(function.getContext(), 0, 0, subprogram);
    for (llvm::Instruction &instruction : llvm::instructions(function))
      instruction.setDebugLoc(noLine);
  }
}

void beginDebugFunction(Body &body, clang::SourceLocation location) {
  DebugUnit *debug = debugUnitOf(body.unit);
  const clang::FunctionDecl *function = body.functionDecl();
  if (!debug)
    return;
  if (function && function->hasAttr<clang::NoDebugAttr>()) {
    debug->hiddenFunctions.insert(&body.ir);
    return;
  }
  if (function) {
    const clang::Stmt *statements = function->getBody();
    location = statements ? statements->getBeginLoc() : function->getLocation();
  }
  const SourcePosition start = debug->positionOf(location);
  llvm::DISubprogram *subprogram = function ? describeSourceFunction(*debug, body, start.line)
                                            : describeHelperFunction(*debug, body.ir, start);
  if (function)
    debug->definitions[function->getCanonicalDecl()] = subprogram;
  if (function && debug->hasTypes())
    describeUsesIn(*debug, function, subprogram);
  body.ir.setSubprogram(subprogram);
  DebugBody &described = body.get<DebugBody>();
  described.begin(subprogram);
  described.isSettingUpCoroutine = coroutineOf(body) != nullptr;
  body.location = location;
  body.builder.SetCurrentDebugLocation(described.locationAt(start));
}

void endDebugFunction(Body &body) {
  if (DebugBody *described = debugBodyOf(body))
    described->debug.builder.finalizeSubprogram(described->subprogram());
}

} // namespace tenon::lower
