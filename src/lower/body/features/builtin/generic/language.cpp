// Builtins that serve the C++ library, coroutines and structured exception handling.
#include "emit/cxx/abi.h"
#include "lower/body/access/dynamic_types.h"
#include "lower/body/core/lifetime/allocator_call.h"
#include "lower/body/features/builtin/generic/rows.h"
#include "lower/body/features/builtin/table/builtin_call.h"
#include "lower/body/features/builtin/table/table.h"
#include "lower/body/features/coroutine/coroutine.h"
#include "lower/body/features/seh/structured.h"
#include "lower/symbols/exception_types.h"
#include "lower/symbols/functions.h"

namespace tenon::lower {
namespace {

Lowered emitLaunder(const BuiltinCall &call) {
  return launderPointer(call.body, call.value(0), call.typeOf(0)->getPointeeType());
}

/// Sema has given the builtin the type of the global operator that its arguments select.
Lowered emitAllocationOperator(const BuiltinCall &call) {
  clang::ASTContext &ast = call.body.ast;
  const clang::QualType selected = call.expr->getCallee()->getType();
  const clang::QualType type = selected->isPointerType() ? selected->getPointeeType() : selected;
  const clang::DeclarationName name = ast.DeclarationNames.getCXXOperatorName(
      static_cast<clang::OverloadedOperatorKind>(call.detail));
  for (const clang::NamedDecl *found : ast.getTranslationUnitDecl()->lookup(name)) {
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(found);
    if (!function || !ast.hasSameFunctionTypeIgnoringExceptionSpec(function->getType(), type))
      continue;
    AllocatorCall allocator(call.body, function, call.expr->getExprLoc());
    allocator.site.evaluateArguments({call.expr->getArgs(), call.argumentCount()});
    return allocator.finish();
  }
  return call.refuse();
}

Lowered emitFunctionStart(const BuiltinCall &call) {
  const clang::ValueDecl *named = call.argument(0)->getAsBuiltinConstantDeclRef(call.body.ast);
  return addressOfFunction(call.body.unit, llvm::cast<clang::FunctionDecl>(named));
}

Lowered emitVtablePointer(const BuiltinCall &call) {
  return call.address(0).load(call.builder, call.builder.getPtrTy());
}

Lowered emitSehQuery(const BuiltinCall &call) {
  return emitSehBuiltin(call.body, call.id, call.expr);
}

/// Microsoft's std::make_exception_ptr asks for the ThrowInfo of its parameter's type.
Lowered emitThrowInfo(const BuiltinCall &call) {
  if (!call.body.unit.isMicrosoft())
    return call.refuse();
  const clang::QualType type = call.expr->getDirectCallee()->getParamDecl(0)->getType();
  return emit::cxxAbiOf(call.body.module)
      .exceptions->descriptionOfThrown(describeThrown(call.body.unit, type));
}

Lowered emitCoroutineStep(const BuiltinCall &call) {
  return emitCoroutineBuiltin(call.body, call.id, call.expr);
}

Lowered emitRefusal(const BuiltinCall &call) {
  return call.refuse();
}

} // namespace

void addLanguageBuiltins(BuiltinTable &table) {
  table.add({
      {"{,__}addressof move{,_if_noexcept} forward{,_like} as_const", emitFirstArgument},
      {"launder", emitLaunder},
      {"operator_new", emitAllocationOperator, clang::OO_New},
      {"operator_delete", emitAllocationOperator, clang::OO_Delete},
      {"function_start", emitFunctionStart},
      {"get_vtable_pointer", emitVtablePointer},
      {"{_,__}exception_{code,info} {_,__}abnormal_termination", emitSehQuery},
      {"__GetExceptionInfo", emitThrowInfo},
      {"coro_{align,alloc,begin,destroy,done,end,frame,free}", emitCoroutineStep},
      {"coro_{id,noop,promise,resume,size,suspend}", emitCoroutineStep},
      // Clang marks these as library functions, but no library has them.
      {"matrix_{transpose,column_major_load,column_major_store}", emitRefusal},
  });
}

} // namespace tenon::lower
