// Reaching thread-local variables, and initialising them in each thread.
#include "emit/itanium/thread_locals.h"

#include "emit/microsoft/thread_locals.h"
#include "lower/call/call.h"
#include "lower/module/globals.h"
#include "lower/statics/initialization.h"
#include "lower/statics/statics.h"

#include "clang/AST/Attr.h"
#include "llvm/ADT/SetVector.h"

namespace tenon::lower {
namespace {

/// The variables whose Itanium wrappers have been called, by their canonical declarations.
struct WrappedThreadLocals {
  llvm::SetVector<const clang::VarDecl *> variables;
};

/// Whether every definition that the linker might choose is a constant.
bool isConstantEverywhere(const clang::VarDecl *variable) {
  if (variable->hasAttr<clang::ConstInitAttr>())
    return true;
  if (variable->isWeak() || variable->hasAttr<clang::SelectAnyAttr>())
    return false;
  const clang::VarDecl *initializing = variable->getInitializingDeclaration();
  return initializing && (!initializing->hasInit() || initializing->hasConstantInitialization());
}

/// Whether a use of the variable may be the moment to initialise it or register its destructor.
bool mayNeedThreadInit(Unit &unit, const clang::VarDecl *variable) {
  if (!unit.language.CPlusPlus || variable->getTLSKind() != clang::VarDecl::TLS_Dynamic ||
      variable->isStaticLocal())
    return false;
  variable = variable->getMostRecentDecl();
  const clang::Type *element = variable->getType()->getBaseElementTypeUnsafe();
  return !isConstantEverywhere(variable) || needsStaticDestructor(unit, variable) ||
         (element->isRecordType() && element->isIncompleteType());
}

/// The runtime has had __tls_guard since Visual Studio 2019 16.5.
bool usesMicrosoftTlsGuard(const Unit &unit) {
  return unit.options.TlsGuards &&
         unit.language.isCompatibleWithMSVC(clang::LangOptions::MSVC2019_5);
}

std::string wrapperNameOf(Unit &unit, const clang::VarDecl *variable) {
  return mangledText([&](llvm::raw_ostream &out) {
    llvm::cast<clang::ItaniumMangleContext>(manglerOf(unit))
        .mangleItaniumThreadLocalWrapper(variable, out);
  });
}

emit::itanium::ThreadLocal describeThreadLocal(Unit &unit, const clang::VarDecl *variable,
                                               llvm::Function *initializer) {
  const std::string initName = mangledText([&](llvm::raw_ostream &out) {
    llvm::cast<clang::ItaniumMangleContext>(manglerOf(unit))
        .mangleItaniumThreadLocalInit(variable, out);
  });
  return {.variable = llvm::cast<llvm::GlobalValue>(addressOfVariable(unit, variable)),
          .wrapperName = wrapperNameOf(unit, variable),
          .initName = initName,
          .isReference = variable->getType()->isReferenceType(),
          .initializer = initializer,
          .isOrdered = !isUnordered(variable)};
}

void finishItaniumThreadLocals(Unit &unit, llvm::ArrayRef<StaticInitializer> initializers,
                               emit::FunctionDecorator decorate) {
  std::vector<emit::itanium::ThreadLocal> variables;
  llvm::DenseSet<const clang::VarDecl *> described;
  for (const StaticInitializer &each : initializers) {
    described.insert(each.variable->getCanonicalDecl());
    variables.push_back(describeThreadLocal(unit, each.variable, each.function));
  }
  for (const clang::VarDecl *variable : unit.get<WrappedThreadLocals>().variables)
    if (!described.contains(variable))
      variables.push_back(describeThreadLocal(unit, variable, nullptr));
  emit::itanium::defineThreadLocals(unit.module, variables, decorate);
}

} // namespace

llvm::Value *emitThreadLocalAddress(Body &body, const clang::VarDecl *variable) {
  Unit &unit = body.unit;
  llvm::Constant *global = addressOfVariable(unit, variable);
  if (!mayNeedThreadInit(unit, variable))
    return body.builder.CreateThreadLocalAddress(global);

  if (!unit.isMicrosoft()) {
    unit.get<WrappedThreadLocals>().variables.insert(variable->getCanonicalDecl());
    llvm::Value *object =
        emit::itanium::callThreadLocalWrapper(body, wrapperNameOf(unit, variable));
    if (!variable->getType()->isReferenceType())
      return object;
  } else if (usesMicrosoftTlsGuard(unit)) {
    emit::microsoft::emitThreadLocalGuard(body);
  }
  return body.builder.CreateThreadLocalAddress(global);
}

void finishThreadLocals(Unit &unit, llvm::ArrayRef<StaticInitializer> initializers) {
  const auto decorate = [&](llvm::Function &function) {
    applyDefinitionAttributes(unit, function, {});
  };
  if (!unit.isMicrosoft())
    finishItaniumThreadLocals(unit, initializers, decorate);
  else if (!initializers.empty())
    markUsed(unit, emit::microsoft::registerThreadLocals(
                       unit.module, initializersInOrder(unit, initializers), decorate));
}

} // namespace tenon::lower
