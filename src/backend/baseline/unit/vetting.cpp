// Refuses each attribute, flag and feature that the baseline back end has not been taught.
//
// Every list here names what is known. So whatever a later LLVM or a later Tenon adds goes to
// LLVM's back end until someone has decided what it means here.
#include "backend/baseline/unit/vetting.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/TargetParser/X86TargetParser.h"

namespace tenon::backend::baseline {
namespace {

bool isKnownKind(llvm::Attribute::AttrKind kind) {
  using enum llvm::Attribute::AttrKind;
  static constexpr llvm::Attribute::AttrKind obeyed[] = {
      Alignment, ByVal, NoCfCheck,    NonLazyBind,     NoRedZone,          NoUnwind,  ReturnsTwice,
      SExt,      ZExt,  StackProtect, StackProtectReq, StackProtectStrong, StructRet, UWTable};
  // Facts and wishes for an optimiser, and marks for passes that have run by now.
  static constexpr llvm::Attribute::AttrKind harmless[] = {
      // clang-format off
      AllocAlign, AllocatedPointer, AllocKind, AllocSize, AlwaysInline, Builtin, Captures, Cold,
      Convergent, CoroDestroyOnlyWhenComplete, CoroElideSafe, DeadOnReturn, DeadOnUnwind,
      Dereferenceable, DereferenceableOrNull, DisableSanitizerInstrumentation, ElementType, Hot,
      ImmArg, Initializes, InlineHint, Memory, MinSize, MustProgress, NoAlias, NoBuiltin,
      NoCallback, NoCreateUndefOrPoison, NoDuplicate, NoFPClass, NoFree, NoInline, NoMerge, NonNull,
      NoProfile, NoRecurse, NoReturn, NoSanitizeBounds, NoSanitizeCoverage, NoSync, NoUndef,
      NullPointerIsValid, OptimizeForDebugging, OptimizeForSize, OptimizeNone, Range, ReadNone,
      ReadOnly, Returned, SanitizeNumericalStability, SkipProfile, Speculatable, StrictFP,
      WillReturn, Writable, WriteOnly
      // clang-format on
  };
  return llvm::is_contained(obeyed, kind) || llvm::is_contained(harmless, kind);
}

bool isKnownText(llvm::StringRef name, llvm::StringRef value) {
  static constexpr llvm::StringRef obeyed[] = {
      // Every function has a frame pointer, and TLS is never reached through a segment alone.
      "frame-pointer",   "indirect-tls-seg-refs",
      "no-jump-tables",  "stack-protector-buffer-size",
      "target-features", "thunk"};
  static constexpr llvm::StringRef harmless[] = {
      // clang-format off
      "alloc-family", "denormal-fp-math", "denormal-fp-math-f32", "disable-tail-calls",
      "inline-max-stacksize", "less-precise-fpmad", "min-legal-vector-width", "modular-format",
      "no-builtins", "no-infs-fp-math", "no-inline-line-tables", "no-nans-fp-math",
      "no-signed-zeros-fp-math", "no-trapping-math", "prefer-vector-width", "reciprocal-estimates",
      "target-cpu", "tune-cpu"
      // clang-format on
  };
  return llvm::is_contained(obeyed, name) || llvm::is_contained(harmless, name) ||
         name.starts_with("no-builtin-") || (name == "probe-stack" && value == "inline-asm");
}

bool isKnownModuleFlag(const llvm::Module::ModuleFlagEntry &flag) {
  static constexpr llvm::StringRef known[] = {"Debug Info Version", "direct-access-external-data",
                                              "Dwarf Version",      "frame-pointer",
                                              "PIC Level",          "PIE Level",
                                              "RtLibUseGOT",        "SemanticInterposition",
                                              "tenon.numeric",      "uwtable",
                                              "wchar_size"};
  const llvm::StringRef name = flag.Key->getString();
  const auto *number = llvm::mdconst::dyn_extract<llvm::ConstantInt>(flag.Val);
  if (name == "cf-protection-branch" || name == "cf-protection-return")
    return number && number->isOne();
  if (name == "Code Model")
    return number && number->equalsInt(llvm::CodeModel::Small);
  return llvm::is_contained(known, name);
}

bool isExtension(llvm::StringRef name) {
  static constexpr llvm::StringRef extensions[] = {
#define X86_FEATURE(ENUM, NAME) NAME,
#define X86_MICROARCH_LEVEL(ENUM, NAME, PRIORITY, ABI_VALUE)
#include "llvm/TargetParser/X86TargetParser.def"
  };
  return llvm::is_contained(extensions, name) && !name.starts_with("retpoline") &&
         !name.starts_with("lvi-");
}

/// An extension of the instruction set may be used or not. What every x86-64 has must be there,
/// and a feature that hardens code asks for other code than ours.
bool isKnownFeature(llvm::StringRef feature) {
  static constexpr llvm::StringRef assumed[] = {"64bit", "cmov", "sse", "sse2", "x87"};
  const llvm::StringRef name = feature.drop_front();
  const bool isAssumed = llvm::is_contained(assumed, name);
  return feature.starts_with("-") ? !isAssumed : isAssumed || isExtension(name);
}

} // namespace

void Vetter::vetEach(llvm::AttributeList attributes) {
  for (const llvm::AttributeSet set : attributes) {
    if (!set.hasAttributes() || !known_.insert(set.begin()).second)
      continue;
    for (const llvm::Attribute attribute : set)
      if (attribute.isStringAttribute()
              ? !isKnownText(attribute.getKindAsString(), attribute.getValueAsString())
              : !isKnownKind(attribute.getKindAsEnum()))
        unit_.refuse("the attribute " + attribute.getAsString());
  }
}

Features Vetter::featuresOf(const llvm::Function &function) {
  const llvm::Attribute own = function.getFnAttribute("target-features");
  const llvm::StringRef list = own.isValid() ? own.getValueAsString() : unit_.settings.features;
  const auto [entry, isNew] = features_.try_emplace(list.data());
  Features &features = entry->second;
  if (!isNew || list.empty())
    return features;
  llvm::StringMap<bool> states;
  for (const llvm::StringRef feature : llvm::split(list, ',')) {
    if (feature.empty() || !isKnownFeature(feature)) {
      unit_.refuse("the feature '" + feature + "'");
      break;
    }
    // A feature that is turned off takes with it those that build on it.
    states[feature.drop_front()] = feature.front() == '+';
    if (feature.front() == '-' && isExtension(feature.drop_front()))
      llvm::X86::updateImpliedFeatures(feature.drop_front(), /*Enabled=*/false, states);
  }
  features = {states.lookup("popcnt"), states.lookup("sse4.1"), states.lookup("fma")};
  return features;
}

void Vetter::vetObject(const llvm::GlobalObject &global) {
  if (global.getAddressSpace() != 0 || global.hasPartition() || global.hasSanitizerMetadata() ||
      global.getDLLStorageClass() != llvm::GlobalValue::DefaultStorageClass)
    unit_.refuse("a property of '" + global.getName() + "'");
  if (!global.hasMetadata())
    return;
  llvm::SmallVector<std::pair<unsigned, llvm::MDNode *>, 4> attached;
  global.getAllMetadata(attached);
  for (const auto &[kind, node] : attached)
    if (kind != llvm::LLVMContext::MD_dbg && kind != llvm::LLVMContext::MD_callback &&
        kind != sourcePlaceKind_)
      unit_.refuse("the metadata of '" + global.getName() + "'");
}

void Vetter::vetModule() {
  llvm::SmallVector<llvm::Module::ModuleFlagEntry, 16> flags;
  unit_.module.getModuleFlagsMetadata(flags);
  for (const llvm::Module::ModuleFlagEntry &flag : flags)
    if (!isKnownModuleFlag(flag))
      unit_.refuse("the module flag '" + flag.Key->getString() + "'");
  for (const llvm::GlobalVariable &variable : unit_.module.globals()) {
    vetObject(variable);
    if (variable.hasAttributes() || variable.getCodeModel())
      unit_.refuse("an attribute of '" + variable.getName() + "'");
  }
  for (const llvm::Function &function : unit_.module) {
    vetObject(function);
    if (function.hasPrefixData() || function.hasPrologueData() || function.hasGC())
      unit_.refuse("a property of '" + function.getName() + "'");
  }
}

} // namespace tenon::backend::baseline
