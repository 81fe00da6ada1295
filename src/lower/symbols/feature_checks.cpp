// Checks that a function has the processor features which the code inside it needs.
#include "lower/symbols/feature_checks.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"

namespace tenon::lower {
namespace {

using FeatureMap = llvm::StringMap<bool>;

/// The features of functions with a `target` attribute, by the attribute's text.
struct AttributeFeatures {
  llvm::StringMap<FeatureMap> maps;
};

struct CloneFeatures {
  FeatureMap map;
};

const FeatureMap &featuresOf(Body &body) {
  const clang::FunctionDecl *function = body.functionDecl();
  if (function && function->isMultiVersion()) {
    FeatureMap &map = body.get<CloneFeatures>().map;
    if (map.empty())
      body.ast.getFunctionFeatureMap(map, body.decl);
    return map;
  }
  const auto *target = function ? function->getAttr<clang::TargetAttr>() : nullptr;
  if (!target)
    return body.ast.getTargetInfo().getTargetOpts().FeatureMap;
  FeatureMap &map = body.unit.get<AttributeFeatures>().maps[target->getFeaturesStr()];
  if (map.empty())
    body.ast.getFunctionFeatureMap(map, function);
  return map;
}

} // namespace

bool checkBuiltinFeatures(Body &body, unsigned id, clang::SourceLocation location) {
  if (const unsigned bits = body.ast.BuiltinInfo.getRequiredVectorWidth(id)) {
    unsigned &widest = body.get<BuiltinVectorWidth>().bits;
    widest = std::max(widest, bits);
  }
  const llvm::StringRef required = body.ast.BuiltinInfo.getRequiredFeatures(id);
  if (required.empty() ||
      clang::Builtin::evaluateRequiredTargetFeatures(required, featuresOf(body)))
    return true;
  body.ast.getDiagnostics().Report(location, clang::diag::err_builtin_needs_feature)
      << body.ast.BuiltinInfo.getQuotedName(id) << required;
  return false;
}

void checkInlinedFeatures(Body &body, const clang::FunctionDecl *callee,
                          clang::SourceLocation location) {
  const auto *target = callee->getAttr<clang::TargetAttr>();
  const FeatureMap &available = featuresOf(body);
  for (llvm::StringRef feature : body.ast.filterFunctionTargetAttrs(target).Features) {
    if (!feature.consume_front("+") || available.lookup(feature))
      continue;
    body.ast.getDiagnostics().Report(location, clang::diag::err_function_needs_feature)
        << body.functionDecl()->getDeclName() << callee->getDeclName() << feature;
    return;
  }
}

} // namespace tenon::lower
