// A signature in LLVM's terms.
#pragma once

#include "abi/callconv/call_plan.h"
#include "emit/core/module/module_builder.h"

namespace tenon::emit {

struct CallLayout {
  abi::Signature signature;
  abi::CallPlan plan;
  llvm::FunctionType *type = nullptr;
  llvm::CallingConv::ID convention = llvm::CallingConv::C;
  /// Those that both sides must agree on: sret, byval, signext and the like.
  llvm::AttributeList attributes;

  /// The LLVM arguments that carry one parameter.
  struct Range {
    unsigned first;
    unsigned count;
  };
  llvm::SmallVector<Range, 6> ranges;
  /// The LLVM argument that holds the address of the result, if there is one.
  std::optional<unsigned> resultArgument;
  /// The `inalloca` argument, where the plan builds arguments in place. It stands for the whole
  /// argument area, and what lies there has no LLVM argument of its own.
  std::optional<unsigned> areaArgument;
  /// The `swifterror` argument. LLVM keeps what it points to in a register, so it may only be
  /// loaded from and stored to, and each side of the call works on a copy.
  std::optional<unsigned> errorArgument;
  unsigned argumentCount = 0;

  bool isInArea(const abi::Passing &passing) const {
    return plan.buildsInPlace && passing.startsOnStack();
  }
  bool hasResultAddress() const { return plan.result.is<abi::Passing::ByReference>(); }
};

/// The layout lives as long as the module builder.
const CallLayout &layOutCall(ModuleBuilder &module, const abi::Signature &signature);

/// Declares a function with the type, convention and attributes of `layout`.
llvm::Function *declareFunction(ModuleBuilder &module, const CallLayout &layout,
                                const llvm::Twine &name);

} // namespace tenon::emit
