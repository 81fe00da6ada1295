// The versions of a function for several processors: their symbols, and what each needs.
#include "lower/unit/function_versions.h"

#include "abi/model/model.h"
#include "lower/symbols/names.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/TargetParser/AArch64TargetParser.h"

namespace tenon::lower {
namespace {

FunctionVersion targetVersion(Unit &unit, const clang::FunctionDecl *function) {
  FunctionVersion version{function, {}, {}, symbolName(unit, function).str()};
  const auto *target = function->getAttr<clang::TargetAttr>();
  if (!target || target->isDefaultVersion())
    return version;
  version.architecture = target->getX86Architecture();
  target->getX86AddedFeatures(version.features);
  const clang::TargetInfo &info = unit.ast.getTargetInfo();
  llvm::sort(version.features, [&](llvm::StringRef left, llvm::StringRef right) {
    return info.getFMVPriority(left).ugt(info.getFMVPriority(right));
  });
  llvm::SmallVector<llvm::StringRef, 4> words = version.features;
  if (version.architecture)
    words.insert(words.begin(), {"arch", *version.architecture});
  version.symbol += "." + llvm::join(words, "_");
  return version;
}

FunctionVersion cloneVersion(Unit &unit, const clang::FunctionDecl *function,
                             const clang::TargetClonesAttr &clones, unsigned index) {
  FunctionVersion version{{function, index}, clones.getX86Architecture(index), {}, {}};
  clones.getX86Feature(version.features, index);
  const std::string word = version.architecture ? "arch_" + version.architecture->str()
                                                : clones.getFeatureStr(index).str();
  version.symbol =
      (symbolName(unit, function) + "." + word + "." + llvm::Twine(clones.getMangledIndex(index)))
          .str();
  return version;
}

/// Intel's names of processors stand for their features, so the vendor and the model do not count.
FunctionVersion intelVersion(Unit &unit, clang::GlobalDecl decl, llvm::StringRef cpu) {
  const clang::TargetInfo &info = unit.ast.getTargetInfo();
  FunctionVersion version{decl, {}, {}, symbolName(unit, decl.getDecl()->getAsFunction()).str()};
  version.symbol += {'.', info.CPUSpecificManglingCharacter(cpu)};
  info.getCPUSpecificCPUDispatchFeatures(cpu, version.features);
  for (llvm::StringRef &feature : version.features)
    feature.consume_front("+");
  llvm::erase_if(version.features,
                 [&](llvm::StringRef feature) { return !info.validateCpuSupports(feature); });
  return version;
}

FunctionVersions intelVersions(Unit &unit, const clang::FunctionDecl *function, auto cpus) {
  FunctionVersions versions;
  for (const clang::IdentifierInfo *cpu : cpus)
    versions.push_back(
        intelVersion(unit, {function, static_cast<unsigned>(versions.size())}, cpu->getName()));
  return versions;
}

/// The ACLE's symbol has the features' own names, in alphabetical order. Sema has added a version's
/// priority to them as features that no processor has a bit for.
FunctionVersion acleVersion(Unit &unit, clang::GlobalDecl decl, llvm::StringRef request) {
  FunctionVersion version{decl, {}, {}, symbolName(unit, decl.getDecl()->getAsFunction()).str()};
  llvm::SmallVector<llvm::StringRef, 4> words;
  for (const llvm::StringRef spelling : llvm::split(request, '+'))
    if (const auto feature = llvm::AArch64::parseFMVExtension(spelling.trim())) {
      version.features.push_back(feature->Name);
      if (feature->FeatureBit)
        words.push_back(feature->Name);
    }
  llvm::sort(words);
  words.erase(llvm::unique(words), words.end());
  version.symbol += words.empty() ? ".default" : "._M" + llvm::join(words, "M");
  return version;
}

} // namespace

FunctionVersions versionsMadeBy(Unit &unit, const clang::FunctionDecl *function) {
  if (const auto *specific = function->getAttr<clang::CPUSpecificAttr>())
    return intelVersions(unit, function, specific->cpus());
  if (function->isCPUDispatchMultiVersion())
    return {};
  const bool followsAcle = unit.module.model.target().isAArch64();
  const auto *clones = function->getAttr<clang::TargetClonesAttr>();
  const auto *named = function->getAttr<clang::TargetVersionAttr>();
  if (!clones)
    return {followsAcle ? acleVersion(unit, function, named ? named->getName() : "")
                        : targetVersion(unit, function)};
  FunctionVersions versions;
  for (unsigned index = 0; index < clones->featuresStrs_size(); ++index)
    if (clones->isFirstOfVersion(index))
      versions.push_back(followsAcle
                             ? acleVersion(unit, {function, index}, clones->getFeatureStr(index))
                             : cloneVersion(unit, function, *clones, index));
  return versions;
}

FunctionVersions choicesOf(Unit &unit, const clang::FunctionDecl *function) {
  FunctionVersions versions;
  unit.ast.forEachMultiversionedFunctionVersion(function, [&](clang::FunctionDecl *each) {
    if (const auto *dispatch = each->getAttr<clang::CPUDispatchAttr>())
      versions.append(intelVersions(unit, each, dispatch->cpus()));
    else if (!each->isCPUSpecificMultiVersion())
      versions.append(versionsMadeBy(unit, each));
  });
  const clang::TargetInfo &info = unit.ast.getTargetInfo();
  llvm::sort(versions, [&](const FunctionVersion &left, const FunctionVersion &right) {
    const llvm::APInt ours = info.getFMVPriority(left.requirements());
    const llvm::APInt theirs = info.getFMVPriority(right.requirements());
    if (ours != theirs)
      return ours.ugt(theirs);
    // One that needs all that another needs must be tried before it.
    if (left.features.size() != right.features.size())
      return left.features.size() > right.features.size();
    return left.symbol < right.symbol;
  });
  return versions;
}

bool definesDispatcher(Unit &unit, const clang::FunctionDecl *function) {
  const bool followsAcle = unit.module.model.target().isAArch64();
  if (!followsAcle && !function->isCPUSpecificMultiVersion())
    return true;
  const auto isDefault = [](const FunctionVersion &version) { return version.features.empty(); };
  bool found = false;
  unit.ast.forEachMultiversionedFunctionVersion(function, [&](clang::FunctionDecl *each) {
    found |= followsAcle ? each->hasBody() && llvm::any_of(versionsMadeBy(unit, each), isDefault)
                         : each->isCPUDispatchMultiVersion();
  });
  return found;
}

} // namespace tenon::lower
