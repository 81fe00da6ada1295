// The processor that each function is compiled for, and calls between different ones.
#include "abi/model/type.h"
#include "lower/symbols/attributes.h"
#include "lower/symbols/feature_checks.h"
#include "lower/symbols/prototype.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"

namespace tenon::lower {
namespace {

struct Processor {
  llvm::StringMap<bool> features;
  llvm::SmallVector<llvm::Attribute, 3> attributes;
};

struct Processors {
  /// By the text of the attribute that selects each. The unit's own has none.
  llvm::StringMap<Processor> byRequest;
};

llvm::StringRef requestedTarget(clang::GlobalDecl decl) {
  const clang::Decl *function = decl.getDecl();
  if (!function || !function->hasAttrs())
    return {};
  if (const auto *target = function->getAttr<clang::TargetAttr>())
    return target->getFeaturesStr();
  if (const auto *clones = function->getAttr<clang::TargetClonesAttr>())
    return clones->getFeatureStr(decl.getMultiVersionIndex());
  if (const auto *version = function->getAttr<clang::TargetVersionAttr>())
    return version->getName();
  if (const auto *specific = function->getAttr<clang::CPUSpecificAttr>())
    return specific->getCPUName(decl.getMultiVersionIndex())->getName();
  return {};
}

std::string joinFeatures(const llvm::StringMap<bool> &features) {
  llvm::SmallVector<std::string, 32> words;
  for (const auto &feature : features)
    words.push_back((feature.getValue() ? "+" : "-") + feature.getKey().str());
  llvm::sort(words);
  return llvm::join(words, ",");
}

/// AArch64's signed return addresses and branch targets. `request` overrules the command line.
void addBranchProtection(Unit &unit, Processor &processor, llvm::StringRef request) {
  clang::TargetInfo::BranchProtectionInfo protection(unit.language);
  llvm::StringRef complaint; // Sema has made it.
  if (!request.empty())
    (void)unit.ast.getTargetInfo().validateBranchProtection(request, {}, protection, unit.language,
                                                            complaint);
  const bool signs =
      protection.SignReturnAddr != clang::LangOptions::SignReturnAddressScopeKind::None;
  const std::tuple<bool, const char *, const char *> rows[] = {
      {signs, "sign-return-address", protection.getSignReturnAddrStr()},
      {signs, "sign-return-address-key", protection.getSignKeyStr()},
      {protection.BranchTargetEnforcement, "branch-target-enforcement", ""},
      {protection.BranchProtectionPAuthLR, "branch-protection-pauth-lr", ""},
      {protection.GuardedControlStack, "guarded-control-stack", ""}};
  for (auto [isOn, name, value] : rows)
    if (isOn)
      processor.attributes.push_back(llvm::Attribute::get(unit.module.context, name, value));
}

const Processor &processorOf(Unit &unit, clang::GlobalDecl decl) {
  const llvm::StringRef request = requestedTarget(decl);
  auto [entry, isNew] = unit.get<Processors>().byRequest.try_emplace(request);
  Processor &processor = entry->second;
  if (!isNew)
    return processor;

  const clang::TargetInfo &target = unit.ast.getTargetInfo();
  llvm::StringRef cpu = target.getTargetOpts().CPU;
  llvm::StringRef tune = target.getTargetOpts().TuneCPU;
  processor.features = target.getTargetOpts().FeatureMap;
  llvm::StringRef protection;
  if (!request.empty()) {
    processor.features.clear();
    unit.ast.getFunctionFeatureMap(processor.features, decl);
    const clang::ParsedTargetAttr parsed = target.parseTargetAttr(request);
    if (!parsed.CPU.empty() && target.isValidCPUName(parsed.CPU)) {
      cpu = parsed.CPU;
      tune = {};
    }
    if (!parsed.Tune.empty() && target.isValidCPUName(parsed.Tune))
      tune = parsed.Tune;
    if (decl.getDecl()->hasAttr<clang::CPUSpecificAttr>())
      tune = request;
    protection = parsed.BranchProtection;
  }
  addBranchProtection(unit, processor, protection);
  const std::string features = joinFeatures(processor.features);
  const std::pair<llvm::StringRef, llvm::StringRef> values[] = {
      {"target-cpu", cpu}, {"tune-cpu", tune}, {"target-features", features}};
  for (auto [name, value] : values)
    if (!value.empty())
      processor.attributes.push_back(llvm::Attribute::get(unit.module.context, name, value));
  return processor;
}

/// The feature that changes how `type` travels, if any.
llvm::StringRef featureThatPasses(const abi::Type &type) {
  if (!type.is(abi::TypeKind::Vector) || type.size <= 16)
    return {};
  return type.size > 32 ? "avx512f" : "avx";
}

/// Whether a function whose vector registers have `size` bytes lacks one that the call needs.
bool lacksRegisters(const Prototype &prototype, uint64_t size) {
  const auto isTooWide = [&](const abi::Passing &passing) {
    return !passing.pieces.empty() && passing.pieces.front().carrier.lanes != 0 &&
           passing.pieces.front().carrier.size() > size;
  };
  const abi::CallPlan &plan = prototype.layout->plan;
  return isTooWide(plan.result) || llvm::any_of(plan.parameters, isTooWide);
}

} // namespace

uint8_t vectorRegisterSizeOf(Unit &unit, clang::GlobalDecl decl) {
  // A later declaration may add the attribute.
  if (decl.getDecl())
    decl = decl.getWithDecl(decl.getDecl()->getMostRecentDecl());
  const llvm::StringMap<bool> &features = processorOf(unit, decl).features;
  if (unit.module.model.target().isX86Linux() && !features.lookup("sse"))
    return 0;
  return features.lookup("avx512f") ? 64 : features.lookup("avx") ? 32 : 16;
}

void addTargetAttributes(Unit &unit, llvm::AttrBuilder &attributes, clang::GlobalDecl decl) {
  for (const llvm::Attribute attribute : processorOf(unit, decl).attributes)
    attributes.addAttribute(attribute);
  // With this, LLVM lets one version call another function's directly, where it can tell which.
  const clang::FunctionDecl *function = decl.getDecl() ? decl.getDecl()->getAsFunction() : nullptr;
  if (function && function->isMultiVersion() && unit.ast.getTargetInfo().getTriple().isAArch64()) {
    std::string features = requestedTarget(decl).str();
    std::ranges::replace(features, '+', ',');
    std::erase(features, ' ');
    attributes.addAttribute("fmv-features", features == "default" ? "" : features);
  }
}

void checkTargetFeatures(Body &body, const clang::FunctionDecl *callee, const Prototype &prototype,
                         clang::SourceLocation location) {
  const auto *target = callee->getAttr<clang::TargetAttr>();
  if (prototype.vectorRegisterSize && !callee->hasAttr<clang::AlwaysInlineAttr>() &&
      lacksRegisters(prototype, vectorRegisterSizeOf(body.unit, body.decl)))
    return body.unit.error(location,
                           llvm::Twine("this call passes a vector in a register that needs '") +
                               (lacksRegisters(prototype, 32)   ? "avx512f"
                                : lacksRegisters(prototype, 16) ? "avx"
                                                                : "sse") +
                               "', which the calling function lacks");
  if (!body.functionDecl() || callee->isMultiVersion() ||
      llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(callee) ||
      requestedTarget(body.decl) == (target ? target->getFeaturesStr() : ""))
    return;
  if (target && callee->hasAttr<clang::AlwaysInlineAttr>())
    return checkInlinedFeatures(body, callee, location);
  const Processor &ours = processorOf(body.unit, body.decl);
  const Processor &theirs = processorOf(body.unit, callee);
  const abi::Signature &signature = prototype.layout->signature;
  for (const abi::Type *type : llvm::concat<const abi::Type *const>(
           llvm::ArrayRef(signature.result), signature.parameters)) {
    const llvm::StringRef feature = featureThatPasses(*type);
    if (ours.features.lookup(feature) != theirs.features.lookup(feature))
      return body.unit.error(location, "a vector of " + llvm::Twine(type->size) +
                                           " bytes cannot pass between a function with '" +
                                           feature + "' and one without: it changes the ABI");
  }
}

} // namespace tenon::lower
