// Static and thread-local variables in functions, initialised when control first passes them.
#include "lower/debug/debug.h"
#include "lower/module/globals.h"
#include "lower/statics/initialization.h"
#include "lower/statics/statics.h"

namespace tenon::lower {
namespace {

/// A function's body may be lowered more than once, as a constructor's is for each variant, and
/// all the copies share their variables and guards.
class StaticLocals {
public:
  struct Entry {
    bool needsDynamicInit = false;
    /// It has no state if there is nothing to do at run time.
    emit::Guard guard;
  };

  explicit StaticLocals(Unit &unit) : unit_(unit) {}

  Entry entryOf(const clang::VarDecl *variable) {
    if (const auto known = entries_.find(variable); known != entries_.end())
      return known->second;
    const DefinedVariable defined = defineVariable(unit_, variable);
    Entry entry{defined.needsDynamicInit, {}};
    if (entry.needsDynamicInit || needsStaticDestructor(unit_, variable))
      entry.guard = defineGuard(variable, *defined.global);
    return entries_[variable] = entry;
  }

private:
  emit::Guard defineGuard(const clang::VarDecl *variable, llvm::GlobalVariable &global) {
    const emit::GuardKind kind = unit_.language.ThreadsafeStatics && !global.isThreadLocal()
                                     ? emit::GuardKind::ThreadSafe
                                     : emit::GuardKind::Local;
    if (!unit_.isMicrosoft())
      return emit::defineGuard(unit_.module, guardNameOf(unit_, variable), global, kind);

    // Sema numbers the variables of a function that other units may also define, reachable or
    // not. Any other variable has a guard to itself.
    const unsigned number =
        variable->isExternallyVisible() ? unit_.ast.getStaticLocalNumber(variable) - 1 : 0;
    if (kind == emit::GuardKind::Local)
      return defineGuardBit(variable, global, number);
    const std::string name = mangledText([&](llvm::raw_ostream &out) {
      llvm::cast<clang::MicrosoftMangleContext>(manglerOf(unit_))
          .mangleThreadSafeStaticGuardVariable(variable, number, out);
    });
    return emit::defineGuard(unit_.module, name, global, kind);
  }

  /// A function's variables share a word, which is named after the first of them.
  emit::Guard defineGuardBit(const clang::VarDecl *variable, llvm::GlobalVariable &global,
                             unsigned bit) {
    if (bit >= emit::guardBits)
      unit_.unsupported(variable->getLocation(),
                        "more than 32 guarded variables in one inline function");
    const clang::VarDecl *first =
        firstInWord_.try_emplace({variable->getDeclContext(), global.isThreadLocal()}, variable)
            .first->second;
    return emit::defineGuard(unit_.module, guardNameOf(unit_, first), global,
                             emit::GuardKind::Local, bit % emit::guardBits);
  }

  Unit &unit_;
  llvm::DenseMap<const clang::VarDecl *, Entry> entries_;
  /// By function, and by whether the variables are thread-local.
  llvm::DenseMap<std::pair<const clang::DeclContext *, unsigned>, const clang::VarDecl *>
      firstInWord_;
};

} // namespace

void emitStaticLocal(Body &body, const clang::VarDecl *variable) {
  const StaticLocals::Entry entry = body.unit.get<StaticLocals>().entryOf(variable);
  describeStaticLocal(body, variable);
  if (entry.guard.state)
    emit::emitOnce(body, entry.guard,
                   [&] { initializeStatic(body, variable, entry.needsDynamicInit); });
}

} // namespace tenon::lower
