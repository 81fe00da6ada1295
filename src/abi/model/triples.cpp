// The targets that Tenon knows, and the triples that name them.
#include "abi/model/triples.h"

#include "base/check.h"

#include <vector>

namespace tenon::abi {
namespace {

struct KnownTarget {
  std::string_view triple;
  Target (*make)();
};

/// A row here makes the library, `tenon abi` and the compiler accept a target.
constexpr KnownTarget knownTargets[] = {
    {"x86_64-pc-linux-gnu", Target::x86_64Linux}, {"x86_64-pc-windows-msvc", Target::x86_64Windows},
    {"aarch64-linux-gnu", Target::aarch64Linux},  {"i686-linux-gnu", Target::x86Linux},
    {"i686-pc-windows-msvc", Target::x86Windows}, {"x86_64-w64-windows-gnu", Target::x86_64MinGw},
};

const KnownTarget *findKnownTarget(Architecture architecture, System system, CxxAbi cxxAbi) {
  for (const KnownTarget &known : knownTargets) {
    const Target target = known.make();
    if (target.architecture == architecture && target.system == system && target.cxxAbi == cxxAbi)
      return &known;
  }
  return nullptr;
}

std::optional<Architecture> architectureNamed(std::string_view name) {
  if (name == "x86_64" || name == "amd64")
    return Architecture::X86_64;
  if (name == "i386" || name == "i486" || name == "i586" || name == "i686")
    return Architecture::X86;
  if (name == "aarch64" || name == "arm64")
    return Architecture::AArch64;
  return std::nullopt;
}

/// The Microsoft environment may carry the compiler's version, as in "msvc19.33.0".
bool endsInMicrosoftEnvironment(std::string_view triple) {
  return triple.substr(0, triple.find_last_not_of("0123456789.") + 1).ends_with("-windows-msvc");
}

} // namespace

std::optional<Target> targetNamed(std::string_view triple) {
  const std::optional<Architecture> architecture =
      architectureNamed(triple.substr(0, triple.find('-')));
  if (!architecture)
    return std::nullopt;
  const KnownTarget *known = nullptr;
  // The code of `-m16` has the 32-bit ABI, and runs in a 16-bit segment.
  const bool is16Bit = architecture == Architecture::X86 && triple.ends_with("-linux-code16");
  if (triple.ends_with("-linux-gnu") || triple.ends_with("-linux-musl") ||
      triple.ends_with("-linux") || is16Bit)
    known = findKnownTarget(*architecture, System::Linux, CxxAbi::Itanium);
  else if (endsInMicrosoftEnvironment(triple))
    known = findKnownTarget(*architecture, System::Windows, CxxAbi::Microsoft);
  else if (triple.ends_with("-windows-gnu"))
    known = findKnownTarget(*architecture, System::Windows, CxxAbi::Itanium);
  return known ? std::optional(known->make()) : std::nullopt;
}

std::string_view tripleOf(const Target &target) {
  return checked(findKnownTarget(target.architecture, target.system, target.cxxAbi),
                 "only a known target is asked for its triple")
      .triple;
}

std::string listOfTargets(bool withMinGw) {
  std::vector<std::string_view> triples;
  for (const KnownTarget &known : knownTargets)
    if (withMinGw || !known.make().isMinGw())
      triples.push_back(known.triple);
  std::string list(triples.front());
  for (size_t index = 1; index < triples.size(); ++index)
    list.append(index + 1 < triples.size() ? ", " : " and ").append(triples[index]);
  return list;
}

} // namespace tenon::abi
