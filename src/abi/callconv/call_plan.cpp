// Chooses the planner for a target and a convention.
#include "abi/callconv/call_plan.h"

#include "abi/callconv/conventions.h"
#include "abi/callconv/plan_checks.h"
#include "abi/callconv/plan_limits.h"
#include "abi/callconv/register_banks.h"
#include "base/check.h"

#include <array>

namespace tenon::abi {
namespace {

std::string nameOfGeneralRegister(uint64_t index, Architecture architecture) {
  static constexpr std::array ofX86 = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
  switch (architecture) {
  case Architecture::X86_64:
    return "r" + (index < ofX86.size() ? ofX86[index] : std::to_string(index));
  case Architecture::X86:
    return std::string("e") + ofX86.at(index);
  case Architecture::AArch64:
    return "x" + std::to_string(index);
  }
  brokenRule("an architecture names its general registers");
}

std::string nameOfVectorRegister(uint64_t index, Architecture architecture) {
  switch (architecture) {
  case Architecture::X86_64:
  case Architecture::X86:
    return "xmm" + std::to_string(index);
  case Architecture::AArch64:
    return "v" + std::to_string(index);
  }
  brokenRule("an architecture names its vector registers");
}

CallPlan planByRules(const Target &target, const Signature &signature) {
  switch (rulesOf(target, signature.convention)) {
  case CallRules::SystemV:
    return planSystemV(target, signature);
  case CallRules::Win64:
    return planWin64(target, signature);
  case CallRules::I386:
    return target.followsClang() ? planWin32(target, signature) : planI386(target, signature);
  case CallRules::Win32:
    return planWin32(target, signature);
  case CallRules::Aapcs64:
  case CallRules::Aapcs64Microsoft:
    return planAapcs64(target, signature);
  }
  brokenRule("each set of rules has a planner");
}

/// Whether the platform's compiler lacks the convention, so that Clang's answers hold.
bool isOnlyClangs(const Target &target, const Signature &signature) {
  switch (signature.convention) {
  case Convention::Win64:
    return target.isAArch64();
  case Convention::VectorCall:
    return target.system == System::Linux;
  // `va_arg` does not know the convention of its list's function.
  case Convention::PreserveMost:
  case Convention::PreserveAll:
  case Convention::PreserveNone:
  case Convention::IntelOclBicc:
    return !signature.isVariadic;
  case Convention::RegCall:
  case Convention::Swift:
  case Convention::SwiftAsync:
    return true;
  default:
    return false;
  }
}

CallPlan classifyCall(const Target &target, const Signature &signature) {
  if (signature.convention == Convention::Swift || signature.convention == Convention::SwiftAsync)
    return classifySwift(target, signature);
  if (signature.convention == Convention::RegCall && !target.isX86())
    return classifyRegCall(target, signature);
  return planByRules(target, signature);
}

} // namespace

std::string nameOf(Location location, Architecture architecture) {
  switch (location.kind) {
  case Location::Kind::General:
    return nameOfGeneralRegister(location.index, architecture);
  case Location::Kind::Vector:
    return nameOfVectorRegister(location.index, architecture);
  case Location::Kind::X87:
    return "st" + std::to_string(location.index);
  case Location::Kind::Stack:
    break;
  }
  return "stack+" + std::to_string(location.index);
}

Extension Passing::extension() const {
  if (const auto *direct = std::get_if<Direct>(&way))
    return direct->extension;
  const auto *coerced = std::get_if<Coerced>(&way);
  return coerced ? coerced->extension : Extension::None;
}

Grant Passing::grant() const {
  const Grant *grant = findGrant(*this);
  return grant ? *grant : Grant::None;
}

Convention defaultConventionOf(const Target &target) {
  switch (target.system) {
  case System::Linux:
    switch (target.architecture) {
    case Architecture::X86_64:
      return Convention::SystemV;
    case Architecture::AArch64:
      return Convention::Aapcs64;
    case Architecture::X86:
      return Convention::Cdecl;
    }
    break;
  case System::Windows:
    switch (target.architecture) {
    case Architecture::X86_64:
      return Convention::Win64;
    case Architecture::X86:
      return Convention::Cdecl;
    case Architecture::AArch64:
      break;
    }
    break;
  }
  brokenRule("each known target has a C convention");
}

CallRules rulesOf(const Target &target, Convention convention) {
  if (target.isAArch64() && convention == Convention::Win64)
    return CallRules::Aapcs64Microsoft;
  // On x86-64, a function may ask for the other system's rules.
  const bool choosesRules = target.architecture == Architecture::X86_64 &&
                            (convention == Convention::SystemV || convention == Convention::Win64);
  switch (choosesRules ? convention : defaultConventionOf(target)) {
  case Convention::SystemV:
    return CallRules::SystemV;
  case Convention::Win64:
    return CallRules::Win64;
  case Convention::Cdecl:
    return target.system == System::Linux ? CallRules::I386 : CallRules::Win32;
  case Convention::Aapcs64:
    return CallRules::Aapcs64;
  default:
    brokenRule("each target's C convention has rules");
  }
}

CallPlan planCall(const Target &target, const Signature &signature) {
  Target deciding = target;
  if (isOnlyClangs(target, signature))
    deciding.dialect = Dialect::Clang;
  CallPlan plan = classifyCall(deciding, signature);
  plan.convention = conventionOn(target, signature);
  placeInBanks(deciding, signature, plan);
  noteObstacle(target, signature, plan);
  checkPlan(signature, plan);
  return plan;
}

} // namespace tenon::abi
