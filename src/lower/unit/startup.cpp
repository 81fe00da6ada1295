// The functions that initialise variables outside functions, and the order in which they run.
#include "lower/unit/startup.h"

#include "emit/core/module/symbol_lists.h"
#include "emit/core/patterns/support_functions.h"
#include "emit/cxx/abi.h"
#include "emit/microsoft/startup.h"
#include "lower/body/core/statics/initialization.h"
#include "lower/body/core/statics/thread_locals.h"
#include "lower/body/frame/helper.h"
#include "lower/symbols/attributes.h"
#include "lower/symbols/names.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"

#include <map>

namespace tenon::lower {
namespace {

struct StartupOrder {
  unsigned positionOf(const clang::VarDecl *variable) {
    return positions.try_emplace(variable->getCanonicalDecl(), positions.size()).first->second;
  }

  llvm::DenseMap<const clang::VarDecl *, unsigned> positions;
  std::vector<StaticInitializer> ofProgram;
  std::vector<StaticInitializer> ofThread;
  /// The functions with the `constructor` attribute, and their priorities.
  std::vector<std::pair<int, llvm::Function *>> constructors;
};

void placeInStartupSection(Unit &unit, llvm::Function &function) {
  if (const char *section = unit.ast.getTargetInfo().getStaticInitSectionSpecifier())
    function.setSection(section);
}

llvm::Function *defineInitializer(Unit &unit, const clang::VarDecl *variable,
                                  llvm::GlobalVariable &global, bool needsDynamicInit) {
  emit::Statics &statics = *emit::cxxAbiOf(unit.module).statics;
  GuardNames names(unit, variable);
  const std::optional<emit::Guard> guard = statics.defineStartupGuard(
      {.global = global,
       .names = names,
       .isOrdered = !isUnordered(variable),
       .isThreadSafe = unit.language.ThreadsafeStatics && variable->isInline() &&
                       !isUnordered(variable) && !global.isThreadLocal()});
  const std::string name = mangledText(
      [&](llvm::raw_ostream &out) { manglerOf(unit).mangleDynamicInitializer(variable, out); });
  auto *type = llvm::FunctionType::get(llvm::Type::getVoidTy(unit.module.context), false);
  llvm::Function *function =
      defineHelper(unit, name, type, variable->getLocation(), [&](Body &body) {
        const auto initialize = [&] { initializeStatic(body, variable, needsDynamicInit); };
        if (guard)
          emit::emitOnce(body, *guard, initialize);
        else
          initialize();
      });
  statics.setInitializerLinkage(*function, global);
  return function;
}

/// The priority of the variable's initialiser in llvm.global_ctors, unless it is to have none
/// because `#pragma init_seg` names a section of the program's own.
std::optional<int> initPriorityOf(const clang::VarDecl *variable) {
  if (const auto *segment = variable->getAttr<clang::InitSegAttr>())
    return emit::microsoft::priorityOfSection(segment->getSection());
  if (const auto *priority = variable->getAttr<clang::InitPriorityAttr>())
    return priority->getPriority();
  return emit::defaultPriority;
}

std::string sequenceName(Unit &unit, int priority) {
  if (priority != emit::defaultPriority)
    return "_GLOBAL__I_" + std::to_string(priority);
  std::string file = llvm::sys::path::filename(unit.module.ir.getSourceFileName()).str();
  for (char &each : file)
    if (!clang::isPreprocessingNumberBody(each))
      each = '_';
  return "_GLOBAL__sub_I_" + file;
}

/// All that starts at one priority. Neither LLVM nor a linker keeps separate entries in order, so
/// it gets a single one.
struct StartupSequence {
  llvm::SmallVector<llvm::Function *> constructors;
  std::vector<StaticInitializer> variables;
};

void defineStartupSequence(Unit &unit, int priority, const StartupSequence &sequence) {
  if (sequence.variables.empty() && sequence.constructors.size() == 1)
    return emit::addStartupFunction(unit.module, sequence.constructors.front(), priority);
  llvm::SmallVector<llvm::Function *> functions = sequence.constructors;
  llvm::append_range(functions, initializersInOrder(unit, sequence.variables));
  const auto decorate = [&](llvm::Function &function) {
    applyDefinitionAttributes(unit, function, {});
    placeInStartupSection(unit, function);
  };
  emit::addStartupFunction(
      unit.module,
      emit::defineSequence(unit.module, sequenceName(unit, priority), functions, decorate),
      priority);
}

void finishProgramStartup(Unit &unit, const StartupOrder &order) {
  std::map<int, StartupSequence> sequences;
  for (const auto &[priority, function] : order.constructors)
    sequences[priority].constructors.push_back(function);
  for (const StaticInitializer &each : order.ofProgram) {
    placeInStartupSection(unit, *each.function);
    if (const std::optional<int> priority = initPriorityOf(each.variable))
      sequences[*priority].variables.push_back(each);
    else
      emit::microsoft::addInitializerPointer(
          unit.module, *each.function, each.variable->getAttr<clang::InitSegAttr>()->getSection(),
          *each.global);
  }
  for (const auto &[priority, sequence] : sequences)
    defineStartupSequence(unit, priority, sequence);
}

} // namespace

void reserveInitializationOrder(Unit &unit, const clang::VarDecl *variable) {
  unit.get<StartupOrder>().positionOf(variable);
}

void scheduleGlobalLifetime(Unit &unit, const clang::VarDecl *variable,
                            llvm::GlobalVariable &global, bool needsDynamicInit) {
  if (global.isDeclarationForLinker() ||
      !(needsDynamicInit || needsStaticDestructor(unit, variable)))
    return;
  StartupOrder &order = unit.get<StartupOrder>();
  const unsigned position = order.positionOf(variable);
  auto &list = global.isThreadLocal() ? order.ofThread : order.ofProgram;
  llvm::Function *function = defineInitializer(unit, variable, global, needsDynamicInit);
  list.push_back({variable, &global, function, position});
}

void scheduleConstructorFunction(Unit &unit, llvm::Function &function, int priority) {
  unit.get<StartupOrder>().constructors.emplace_back(priority, &function);
}

void finishStatics(Unit &unit) {
  StartupOrder &order = unit.get<StartupOrder>();
  for (auto *list : {&order.ofProgram, &order.ofThread})
    llvm::sort(*list, [](const StaticInitializer &left, const StaticInitializer &right) {
      return left.position < right.position;
    });
  finishProgramStartup(unit, order);
  finishThreadLocals(unit, order.ofThread);
}

void finishThreadLocals(Unit &unit, llvm::ArrayRef<StaticInitializer> initializers) {
  const auto defined = llvm::map_to_vector<2>(initializers, [&](const StaticInitializer &each) {
    return describeThreadLocal(unit, each.variable, each.function);
  });
  emit::cxxAbiOf(unit.module).statics->finishThreadLocals(defined, [&] {
    return initializersInOrder(unit, initializers);
  });
}

} // namespace tenon::lower
