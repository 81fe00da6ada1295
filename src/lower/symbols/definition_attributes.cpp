// The attributes that say how a function's code is to be optimised, hardened and instrumented.
#include "lower/symbols/attributes.h"
#include "lower/symbols/feature_checks.h"
#include "lower/types/types.h"

#include "clang/AST/DeclCXX.h"
#include "clang/Basic/NoSanitizeList.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/IR/InstIterator.h"

namespace tenon::lower {
namespace {

using Options = clang::CodeGenOptions;

constexpr AttributeMapping definitionMappings[] = {
    {clang::attr::Naked, llvm::Attribute::Naked},
    {clang::attr::NoProfileFunction, llvm::Attribute::NoProfile},
    {clang::attr::SpeculativeLoadHardening, llvm::Attribute::SpeculativeLoadHardening},
    {clang::attr::StrictFP, llvm::Attribute::StrictFP},
    {clang::attr::X86ForceAlignArgPointer, llvm::Attribute::None, "stackrealign"},
};

void addFloatOptions(const Unit &unit, llvm::AttrBuilder &attributes) {
  const std::pair<bool, const char *> switches[] = {
      {unit.language.getDefaultExceptionMode() == clang::LangOptions::FPE_Ignore,
       "no-trapping-math"},
      {unit.options.LessPreciseFPMAD, "less-precise-fpmad"},
      {unit.options.SoftFloat, "use-soft-float"},
  };
  for (auto [isOn, name] : switches)
    if (isOn)
      attributes.addAttribute(name, "true");
  if (unit.options.FPDenormalMode != llvm::DenormalMode::getIEEE())
    attributes.addAttribute("denormal-fp-math", unit.options.FPDenormalMode.str());
  if (unit.options.FP32DenormalMode != unit.options.FPDenormalMode &&
      unit.options.FP32DenormalMode.isValid())
    attributes.addAttribute("denormal-fp-math-f32", unit.options.FP32DenormalMode.str());
  if (!unit.options.Reciprocals.empty())
    attributes.addAttribute("reciprocal-estimates", llvm::join(unit.options.Reciprocals, ","));
  if (!unit.options.PreferVectorWidth.empty() && unit.options.PreferVectorWidth != "none")
    attributes.addAttribute("prefer-vector-width", unit.options.PreferVectorWidth);
}

void addFrameOptions(const Options &options, llvm::AttrBuilder &attributes) {
  if (options.getFramePointer() != Options::FramePointerKind::None)
    attributes.addAttribute("frame-pointer",
                            Options::getFramePointerKindName(options.getFramePointer()));
  if (options.UnwindTables)
    attributes.addUWTableAttr(static_cast<llvm::UWTableKind>(options.UnwindTables));
  if (options.StackClashProtector)
    attributes.addAttribute("probe-stack", "inline-asm");
  if (options.StackProbeSize != 4096)
    attributes.addAttribute("stack-probe-size", llvm::utostr(options.StackProbeSize));
  if (options.SSPBufferSize != 8)
    attributes.addAttribute("stack-protector-buffer-size", llvm::utostr(options.SSPBufferSize));
  if (options.WarnStackSize != UINT_MAX)
    attributes.addAttribute("warn-stack-size", llvm::utostr(options.WarnStackSize));
  if (options.InlineMaxStackSize != UINT_MAX)
    attributes.addAttribute("inline-max-stacksize", llvm::utostr(options.InlineMaxStackSize));
}

/// What the command line asks of every definition.
llvm::AttrBuilder commonDefinitionAttributes(const Unit &unit) {
  const Options &options = unit.options;
  llvm::AttrBuilder attributes(unit.module.context);
  const std::pair<bool, llvm::Attribute::AttrKind> kinds[] = {
      {!unit.language.Exceptions, llvm::Attribute::NoUnwind},
      {options.DisableRedZone, llvm::Attribute::NoRedZone},
      {options.NoImplicitFloat, llvm::Attribute::NoImplicitFloat},
      {options.NullPointerIsValid || unit.language.EHAsynch, llvm::Attribute::NullPointerIsValid},
      {options.SpeculativeLoadHardening, llvm::Attribute::SpeculativeLoadHardening},
      {options.OptimizeSize > 0, llvm::Attribute::OptimizeForSize},
      {options.OptimizeSize > 1, llvm::Attribute::MinSize},
  };
  for (auto [isOn, kind] : kinds)
    if (isOn)
      attributes.addAttribute(kind);
  const std::tuple<bool, const char *, const char *> names[] = {
      {options.StackRealignment, "stackrealign", ""},
      {options.NoStackArgProbe, "no-stack-arg-probe", ""},
      {options.IndirectTlsSegRefs, "indirect-tls-seg-refs", ""},
      {options.EnableSegmentedStacks, "split-stack", ""},
      {options.NoInlineLineTables, "no-inline-line-tables", ""},
      {options.NoUseJumpTables, "no-jump-tables", "true"},
      {options.DisableTailCalls, "disable-tail-calls", "true"},
      {unit.language.AArch64JumpTableHardening, "aarch64-jump-table-hardening", ""},
      // Each instruction of AArch64 is long enough to be replaced by a jump.
      {options.HotPatch && unit.ast.getTargetInfo().getTriple().isX86(), "patchable-function",
       "prologue-short-redirect"},
  };
  for (auto [isOn, name, value] : names)
    if (isOn)
      attributes.addAttribute(name, value);
  addBuiltinExclusions(unit, attributes);
  for (llvm::StringRef attribute : options.DefaultFunctionAttrs)
    attributes.addAttribute(attribute.split('=').first, attribute.split('=').second);
  addFloatOptions(unit, attributes);
  addFrameOptions(options, attributes);
  return attributes;
}

struct CommonDefinitionAttributes {
  explicit CommonDefinitionAttributes(Unit &unit) : attributes(commonDefinitionAttributes(unit)) {}
  llvm::AttrBuilder attributes;
};

template <typename Attribute> const Attribute *attributeIn(const clang::FunctionDecl *function) {
  return function ? function->getAttr<Attribute>() : nullptr;
}

void addStackProtector(const Unit &unit, llvm::AttrBuilder &attributes,
                       const clang::FunctionDecl *function) {
  const clang::LangOptions::StackProtectorMode mode = unit.language.getStackProtector();
  if (mode == clang::LangOptions::SSPOff || attributeIn<clang::NoStackProtectorAttr>(function))
    return;
  if (mode == clang::LangOptions::SSPReq)
    attributes.addAttribute(llvm::Attribute::StackProtectReq);
  else if (mode == clang::LangOptions::SSPStrong ||
           attributeIn<clang::StrictGuardStackCheckAttr>(function))
    attributes.addAttribute(llvm::Attribute::StackProtectStrong);
  else
    attributes.addAttribute(llvm::Attribute::StackProtect);
}

void addHardening(const Unit &unit, llvm::AttrBuilder &attributes,
                  const clang::FunctionDecl *function) {
  addStackProtector(unit, attributes, function);
  if (attributeIn<clang::NoSpeculativeLoadHardeningAttr>(function))
    attributes.removeAttribute(llvm::Attribute::SpeculativeLoadHardening);
  const auto *thunks = attributeIn<clang::FunctionReturnThunksAttr>(function);
  if (thunks ? thunks->getThunkType() == clang::FunctionReturnThunksAttr::Kind::Extern
             : unit.options.FunctionReturnThunks)
    attributes.addAttribute(llvm::Attribute::FnRetThunkExtern);

  using Zeroed = llvm::ZeroCallUsedRegs::ZeroCallUsedRegsKind;
  static constexpr std::pair<Zeroed, const char *> zeroedNames[] = {
      {Zeroed::UsedGPRArg, "used-gpr-arg"}, {Zeroed::UsedGPR, "used-gpr"},
      {Zeroed::UsedArg, "used-arg"},        {Zeroed::Used, "used"},
      {Zeroed::AllGPRArg, "all-gpr-arg"},   {Zeroed::AllGPR, "all-gpr"},
      {Zeroed::AllArg, "all-arg"},          {Zeroed::All, "all"}};
  if (const auto *zeroed = attributeIn<clang::ZeroCallUsedRegsAttr>(function)) {
    attributes.addAttribute("zero-call-used-regs",
                            clang::ZeroCallUsedRegsAttr::ConvertZeroCallUsedRegsKindToStr(
                                zeroed->getZeroCallUsedRegs()));
    return;
  }
  for (auto [kind, name] : zeroedNames)
    if (kind == unit.options.getZeroCallUsedRegs())
      attributes.addAttribute("zero-call-used-regs", name);
}

void addPatchArea(const Options &options, llvm::AttrBuilder &attributes,
                  const clang::FunctionDecl *function) {
  const auto *own = attributeIn<clang::PatchableFunctionEntryAttr>(function);
  const unsigned count = own ? own->getCount() : options.PatchableFunctionEntryCount;
  const unsigned before = own ? own->getOffset() : options.PatchableFunctionEntryOffset;
  if (count == 0 || before > count)
    return;
  attributes.addAttribute("patchable-function-entry", llvm::utostr(count - before));
  if (before != 0)
    attributes.addAttribute("patchable-function-prefix", llvm::utostr(before));
  const llvm::StringRef section = own && !own->getSection().empty()
                                      ? own->getSection()
                                      : llvm::StringRef(options.PatchableFunctionEntrySection);
  if (!section.empty())
    attributes.addAttribute("patchable-function-entry-section", section);
}

bool isExemptFromNumericSanitizer(const Unit &unit, const llvm::Function &function,
                                  const clang::FunctionDecl *source) {
  constexpr clang::SanitizerMask numerical = clang::SanitizerKind::NumericalStability;
  if (!source || !unit.language.Sanitize.has(numerical))
    return false;
  const auto exempts = [&](const clang::NoSanitizeAttr *attribute) {
    return static_cast<bool>(attribute->getMask() & numerical);
  };
  const clang::NoSanitizeList &ignored = unit.ast.getNoSanitizeList();
  return source->hasAttr<clang::DisableSanitizerInstrumentationAttr>() ||
         llvm::any_of(source->specific_attrs<clang::NoSanitizeAttr>(), exempts) ||
         ignored.containsFunction(numerical, function.getName()) ||
         ignored.containsLocation(numerical, source->getLocation());
}

/// LLVM's passes insert the calls that these attributes name.
void addInstrumentation(const Unit &unit, llvm::AttrBuilder &attributes,
                        const clang::FunctionDecl *function) {
  const Options &options = unit.options;
  if (attributeIn<clang::NoInstrumentFunctionAttr>(function))
    return;
  if (function && (options.InstrumentFunctions || options.InstrumentFunctionsAfterInlining)) {
    const std::string when = options.InstrumentFunctions ? "" : "-inlined";
    attributes.addAttribute("instrument-function-entry" + when, "__cyg_profile_func_enter");
    attributes.addAttribute("instrument-function-exit" + when, "__cyg_profile_func_exit");
  }
  if (function && options.InstrumentFunctionEntryBare)
    attributes.addAttribute("instrument-function-entry-inlined", "__cyg_profile_func_enter_bare");
  if (options.InstrumentForProfiling && options.CallFEntry)
    attributes.addAttribute("fentry-call", "true");
  else if (options.InstrumentForProfiling)
    attributes.addAttribute("instrument-function-entry-inlined",
                            unit.ast.getTargetInfo().getMCountName());
}

bool isWrittenInline(const clang::FunctionDecl *function) {
  const auto saysInline = [](const clang::FunctionDecl *one) { return one->isInlineSpecified(); };
  const clang::FunctionDecl *pattern = function->getTemplateInstantiationPattern();
  return llvm::any_of(function->redecls(), saysInline) ||
         (pattern && llvm::any_of(pattern->redecls(), saysInline));
}

void addOptimizationLevel(const Unit &unit, llvm::AttrBuilder &attributes,
                          const clang::FunctionDecl *function) {
  const bool isForced = function->hasAttr<clang::AlwaysInlineAttr>();
  const bool isSmallest = function->hasAttr<clang::MinSizeAttr>();
  const bool isLevelZero = !unit.isOptimizing() && !unit.options.DisableO0ImplyOptNone;
  if (function->hasAttr<clang::OptimizeNoneAttr>() || (isLevelZero && !isForced && !isSmallest)) {
    attributes.addAttribute(llvm::Attribute::OptimizeNone).addAttribute(llvm::Attribute::NoInline);
    attributes.removeAttribute(llvm::Attribute::OptimizeForSize);
    attributes.removeAttribute(llvm::Attribute::MinSize);
    return;
  }
  if (isSmallest)
    attributes.addAttribute(llvm::Attribute::MinSize);
  if (isSmallest || function->hasAttr<clang::ColdAttr>())
    attributes.addAttribute(llvm::Attribute::OptimizeForSize);

  const Options::InliningMethod method = unit.options.getInlining();
  const bool isForbidden =
      function->hasAttr<clang::NoInlineAttr>() || function->hasAttr<clang::NakedAttr>();
  if (isForced && !isForbidden)
    attributes.addAttribute(llvm::Attribute::AlwaysInline);
  else if (isForbidden || method == Options::OnlyAlwaysInlining ||
           (method == Options::OnlyHintInlining && !function->isInlined()))
    attributes.addAttribute(llvm::Attribute::NoInline);
  else if (isWrittenInline(function))
    attributes.addAttribute(llvm::Attribute::InlineHint);
}

void addSourceAttributes(const Unit &unit, llvm::AttrBuilder &attributes,
                         const clang::FunctionDecl *function) {
  addMappedAttributes(attributes, function, definitionMappings);
  addOptimizationLevel(unit, attributes, function);
  if (unit.language.CPlusPlus11 && unit.options.getFiniteLoops() != Options::FiniteLoopsKind::Never)
    attributes.addAttribute(llvm::Attribute::MustProgress);
  if (unit.language.CPlusPlus && function->isMain())
    attributes.addAttribute(llvm::Attribute::NoRecurse);
  if (function->hasAttr<clang::DisableTailCallsAttr>())
    attributes.addAttribute("disable-tail-calls", "true");
  if (function->hasAttr<clang::NoUwtableAttr>())
    attributes.removeAttribute(llvm::Attribute::UWTable);
  if (function->hasAttr<clang::NoSplitStackAttr>())
    attributes.removeAttribute("split-stack");
  if (const auto *excluded = function->getAttr<clang::NoBuiltinAttr>())
    for (const llvm::StringRef name : excluded->builtinNames())
      attributes.addAttribute(name == "*" ? "no-builtins" : "no-builtin-" + name.str());
}

/// The processor leaves its frame on the stack, where the first parameter is to point.
void makeInterruptHandler(Unit &unit, llvm::Function &function, const clang::FunctionDecl *decl) {
  const clang::QualType frame = decl->getParamDecl(0)->getType()->getPointeeType();
  llvm::Type *type =
      frame->isIncompleteType() ? unit.module.pointerType() : memoryType(unit, frame);
  function.setCallingConv(llvm::CallingConv::X86_INTR);
  function.addParamAttr(0, llvm::Attribute::getWithByValType(unit.module.context, type));
  function.addFnAttr("disable-tail-calls", "true");
}

void alignFunction(const Unit &unit, llvm::Function &function, const clang::FunctionDecl *decl) {
  uint64_t alignment = decl ? decl->getMaxAlignment() / 8 : 0;
  if (alignment == 0 && unit.language.FunctionAlignment != 0)
    alignment = uint64_t{1} << unit.language.FunctionAlignment;
  // The lowest bit of an Itanium pointer to a method says that it is virtual.
  if (llvm::isa_and_nonnull<clang::CXXMethodDecl>(decl))
    alignment = std::max<uint64_t>(alignment, 2);
  if (alignment != 0)
    function.setAlignment(llvm::Align(alignment));
}

/// With AVX-512, LLVM splits 512-bit vectors in two unless the source itself asks for them.
void addLegalVectorWidth(Body &body) {
  llvm::Function &function = body.ir;
  const auto *requested = body.functionDecl()->getAttr<clang::MinVectorWidthAttr>();
  uint64_t width =
      std::max(body.get<BuiltinVectorWidth>().bits, requested ? requested->getVectorWidth() : 0);
  const auto include = [&](const llvm::Type *type) {
    const llvm::Type *inner =
        type->isStructTy() && type->getNumContainedTypes() != 0 ? type->getContainedType(0) : type;
    if (inner->isVectorTy())
      width = std::max(width, inner->getPrimitiveSizeInBits().getFixedValue());
  };
  llvm::for_each(function.getFunctionType()->subtypes(), include);
  for (const llvm::Instruction &instruction : llvm::instructions(function))
    if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      include(call->getType());
      for (const llvm::Value *argument : call->args())
        include(argument->getType());
    }
  function.addFnAttr("min-legal-vector-width", llvm::utostr(width));
}

} // namespace

void applyDefinitionAttributes(Unit &unit, llvm::Function &function, clang::GlobalDecl decl) {
  const auto *source = llvm::dyn_cast_or_null<clang::FunctionDecl>(decl.getDecl());
  llvm::AttrBuilder attributes(unit.module.context);
  attributes.merge(unit.get<CommonDefinitionAttributes>().attributes);
  addTargetAttributes(unit, attributes, source ? decl : clang::GlobalDecl());
  if (source)
    addSourceAttributes(unit, attributes, source);
  addHardening(unit, attributes, source);
  addPatchArea(unit.options, attributes, source);
  addInstrumentation(unit, attributes, source);
  if (isExemptFromNumericSanitizer(unit, function, source))
    attributes.addAttribute(llvm::Attribute::DisableSanitizerInstrumentation);
  function.addFnAttrs(attributes);
  alignFunction(unit, function, source);
  if (attributeIn<clang::AnyX86InterruptAttr>(source))
    makeInterruptHandler(unit, function, source);
}

void applyThunkAttributes(Unit &unit, llvm::Function &thunk, clang::GlobalDecl target) {
  applyDefinitionAttributes(unit, thunk, target);
  // The method itself tells a tracer that it has been called.
  if (unit.options.InstrumentFunctions || unit.options.InstrumentFunctionsAfterInlining)
    for (const char *name :
         {"instrument-function-entry", "instrument-function-exit",
          "instrument-function-entry-inlined", "instrument-function-exit-inlined"})
      thunk.removeFnAttr(name);
}

void applyAttributesToRuntimeHelpers(Unit &unit) {
  // Every function that has been given its attributes names its processor.
  for (llvm::Function &function : unit.module.ir)
    if (!function.isDeclaration() && !function.hasFnAttribute("target-cpu"))
      applyDefinitionAttributes(unit, function, {});
}

void addInferredAttributes(Body &body) {
  llvm::Function &function = body.ir;
  if (function.getFnAttribute("target-features").getValueAsString().contains("+avx512f"))
    addLegalVectorWidth(body);
  // Calls that are lowered later then need no landing pad.
  const auto mayUnwind = [](const llvm::Instruction &instruction) {
    return llvm::isa<llvm::InvokeInst>(instruction) || instruction.mayThrow();
  };
  if (!function.doesNotThrow() && !function.isInterposable() &&
      !body.functionDecl()->hasAttr<clang::WeakAttr>() &&
      llvm::none_of(llvm::instructions(function), mayUnwind))
    function.setDoesNotThrow();
}

} // namespace tenon::lower
