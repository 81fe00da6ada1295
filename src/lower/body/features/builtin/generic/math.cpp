// The functions of <math.h> as LLVM intrinsics, for scalars and element by element.
#include "lower/body/access/load_store.h"
#include "lower/body/features/builtin/generic/rows.h"
#include "lower/body/features/builtin/table/builtin_call.h"
#include "lower/body/features/builtin/table/table.h"
#include "lower/body/frame/constrained_intrinsics.h"
#include "lower/body/frame/float_rules.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetInfo.h"

namespace tenon::lower {
namespace {

/// An intrinsic never sets errno, so it serves only where nothing may look at errno afterwards.
bool mayIgnoreErrno(const BuiltinCall &call) {
  const Body &body = call.body;
  std::optional<bool> overridden;
  if (const auto pragmas = call.expr->getFPFeatures(); pragmas.hasMathErrnoOverride())
    overridden = pragmas.getMathErrnoOverride();
  const clang::FunctionDecl *caller = body.functionDecl();
  return body.ast.BuiltinInfo.shouldGenerateFPMathIntrinsic(
      call.id, body.ast.getTargetInfo().getTriple(), overridden, body.unit.language.MathErrno,
      caller && caller->hasAttr<clang::OptimizeNoneAttr>(), body.unit.isOptimizing());
}

enum class IntrinsicForm : uint8_t { Plain, Constrained };

/// The types that name an instance of the intrinsic.
llvm::SmallVector<llvm::Type *, 2> overloadTypes(const BuiltinCall &call, IntrinsicForm form,
                                                 llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::Type *number = arguments[0]->getType();
  if (call.resultType() != number)
    return {call.resultType(), number};
  if (call.detail == llvm::Intrinsic::ldexp ||
      (call.detail == llvm::Intrinsic::powi && form == IntrinsicForm::Plain))
    return {number, arguments[1]->getType()};
  return {number};
}

Lowered emitFloatIntrinsic(const BuiltinCall &call) {
  const auto arguments = call.values();
  const FloatRules rules(call.body, call.expr);
  const llvm::Intrinsic::ID constrained = constrainedIntrinsic(call.builder, call.detail);
  if (constrained == llvm::Intrinsic::not_intrinsic)
    return call.builder.CreateIntrinsic(
        call.detail, overloadTypes(call, IntrinsicForm::Plain, arguments), arguments);
  llvm::Function *intrinsic = llvm::Intrinsic::getOrInsertDeclaration(
      &call.body.module.ir, constrained,
      overloadTypes(call, IntrinsicForm::Constrained, arguments));
  return call.builder.CreateConstrainedFPCall(intrinsic, arguments);
}

Lowered emitMathFunction(const BuiltinCall &call) {
  return mayIgnoreErrno(call) ? emitFloatIntrinsic(call) : std::nullopt;
}

Lowered emitElementwiseRemainder(const BuiltinCall &call) {
  const auto arguments = call.values();
  const FloatRules rules(call.body, call.expr);
  return call.builder.CreateFRem(arguments[0], arguments[1]);
}

Lowered emitRemainder(const BuiltinCall &call) {
  return mayIgnoreErrno(call) ? emitElementwiseRemainder(call) : std::nullopt;
}

/// frexp and modf return one part of a number, and store the other.
Lowered emitSplitNumber(const BuiltinCall &call) {
  const FloatRules rules(call.body, call.expr);
  if (call.builder.getIsFPConstrained())
    return std::nullopt;
  llvm::Value *number = call.value(0);
  const LValue target = call.pointee(1);
  llvm::SmallVector<llvm::Type *, 2> types{number->getType()};
  if (call.detail == llvm::Intrinsic::frexp)
    types.push_back(call.builder.getInt32Ty());
  const auto [returned, stored] =
      splitPair(call.builder, call.builder.CreateIntrinsic(call.detail, types, {number}));
  store(call.body, stored, target);
  return returned;
}

struct MathFunction {
  llvm::StringRef scalar;
  llvm::StringRef elementwise;
  llvm::Intrinsic::ID intrinsic;
};

constexpr MathFunction mathFunctions[] = {
    {"acos", "elementwise_acos", llvm::Intrinsic::acos},
    {"asin", "elementwise_asin", llvm::Intrinsic::asin},
    {"atan", "elementwise_atan", llvm::Intrinsic::atan},
    {"atan2", "elementwise_atan2", llvm::Intrinsic::atan2},
    {"ceil", "elementwise_ceil", llvm::Intrinsic::ceil},
    {"copysign", "elementwise_copysign", llvm::Intrinsic::copysign},
    {"cos", "elementwise_cos", llvm::Intrinsic::cos},
    {"cosh", "elementwise_cosh", llvm::Intrinsic::cosh},
    {"exp", "elementwise_exp", llvm::Intrinsic::exp},
    {"exp2", "elementwise_exp2", llvm::Intrinsic::exp2},
    {"exp10", "elementwise_exp10", llvm::Intrinsic::exp10},
    {"floor", "elementwise_floor", llvm::Intrinsic::floor},
    {"fma", "elementwise_fma", llvm::Intrinsic::fma},
    {"fmax", "elementwise_maxnum", llvm::Intrinsic::maxnum},
    {"fmaximum_num", "elementwise_maximumnum", llvm::Intrinsic::maximumnum},
    {"fmin", "elementwise_minnum", llvm::Intrinsic::minnum},
    {"fminimum_num", "elementwise_minimumnum", llvm::Intrinsic::minimumnum},
    {"ldexp", "elementwise_ldexp", llvm::Intrinsic::ldexp},
    {"log", "elementwise_log", llvm::Intrinsic::log},
    {"log2", "elementwise_log2", llvm::Intrinsic::log2},
    {"log10", "elementwise_log10", llvm::Intrinsic::log10},
    {"nearbyint", "elementwise_nearbyint", llvm::Intrinsic::nearbyint},
    {"pow", "elementwise_pow", llvm::Intrinsic::pow},
    {"rint", "elementwise_rint", llvm::Intrinsic::rint},
    {"round", "elementwise_round", llvm::Intrinsic::round},
    {"roundeven", "elementwise_roundeven", llvm::Intrinsic::roundeven},
    {"sin", "elementwise_sin", llvm::Intrinsic::sin},
    {"sinh", "elementwise_sinh", llvm::Intrinsic::sinh},
    {"sqrt", "elementwise_sqrt", llvm::Intrinsic::sqrt},
    {"tan", "elementwise_tan", llvm::Intrinsic::tan},
    {"tanh", "elementwise_tanh", llvm::Intrinsic::tanh},
    {"trunc", "elementwise_trunc", llvm::Intrinsic::trunc},
};

constexpr llvm::StringRef floatEndings = "{,f,l,f16,f128}";

} // namespace

void addMathBuiltins(BuiltinTable &table) {
  for (const MathFunction &function : mathFunctions) {
    table.add({{function.scalar, emitMathFunction, function.intrinsic}}, floatEndings);
    table.add({{function.elementwise, emitFloatIntrinsic, function.intrinsic}});
  }
  table.add(
      {
          {"fabs", emitFloatIntrinsic, llvm::Intrinsic::fabs},
          {"powi", emitFloatIntrinsic, llvm::Intrinsic::powi},
          {"canonicalize", emitFloatIntrinsic, llvm::Intrinsic::canonicalize},
          {"lrint", emitMathFunction, llvm::Intrinsic::lrint},
          {"llrint", emitMathFunction, llvm::Intrinsic::llrint},
          {"lround", emitMathFunction, llvm::Intrinsic::lround},
          {"llround", emitMathFunction, llvm::Intrinsic::llround},
          {"fmod", emitRemainder},
          {"__builtin_frexp", emitSplitNumber, llvm::Intrinsic::frexp},
      },
      floatEndings);
  table.add({
      {"modf{,f,l}", emitSplitNumber, llvm::Intrinsic::modf},
      {"elementwise_canonicalize", emitFloatIntrinsic, llvm::Intrinsic::canonicalize},
      {"elementwise_fmod", emitElementwiseRemainder},
  });
}

} // namespace tenon::lower
