// Sets `emit` up for the unit's target, language and options.
#include "lower/unit/emitters.h"

#include "emit/core/function/unwinder.h"
#include "emit/cxx/exceptions.h"
#include "emit/cxx/table_access.h"
#include "emit/itanium/abi.h"
#include "emit/microsoft/abi.h"
#include "emit/objc/runtime.h"
#include "lower/body/access/dynamic_types.h"
#include "lower/body/callbacks/front_end.h"
#include "lower/symbols/class_symbols.h"
#include "lower/symbols/table_types.h"

#include "clang/Basic/TargetInfo.h"

namespace tenon::lower {
namespace {

emit::microsoft::Options microsoftOptionsOf(const Unit &unit) {
  const clang::TargetInfo &target = unit.ast.getTargetInfo();
  return {.hasVectorDeletingDestructors = target.emitVectorDeletingDtors(unit.language),
          .deletingDestructorsChooseOperator = target.callGlobalDeleteInDeletingDtor(unit.language),
          // The runtime has had it since Visual Studio 2019 16.5.
          .guardsThreadLocals = unit.options.TlsGuards &&
                                unit.language.isCompatibleWithMSVC(clang::LangOptions::MSVC2019_5)};
}

} // namespace

void installCxxAbi(Unit &unit) {
  auto frontEnd = makeFrontEnd(unit);
  if (unit.isMicrosoft())
    emit::microsoft::install(unit.module, std::move(frontEnd), makeMicrosoftSymbols(unit),
                             microsoftOptionsOf(unit));
  else
    emit::itanium::install(unit.module, std::move(frontEnd), makeItaniumSymbols(unit));
  installTableTypes(unit);
  if (hasStrictTablePointers(unit)) {
    unit.module.get<emit::TableAccessTag>().isInvariant = true;
    unit.module.ir.addModuleFlag(llvm::Module::Error, "StrictVTablePointers", 1);
  }
}

void configureExceptions(Unit &unit) {
  if (!unit.language.Exceptions || unit.language.IgnoreExceptions)
    return;
  if (unit.language.ObjC && !unit.language.CPlusPlus)
    emit::objc::runtimeOf(unit.module).enableUnwinding();
  else
    emit::enableUnwinding(unit.module, unit.language.CPlusPlus ? emit::UnwindingLanguage::Cxx
                                                               : emit::UnwindingLanguage::C);
  unit.module.get<emit::UnwindRules>().isAsynchronous = unit.language.EHAsynch;
}

} // namespace tenon::lower
