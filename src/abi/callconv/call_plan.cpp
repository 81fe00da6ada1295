// Chooses the planner for a convention.
#include "abi/callconv/call_plan.h"

#include "abi/callconv/conventions.h"

#include <array>

namespace tenon::abi {

std::string nameOf(Location location, Architecture architecture) {
  static constexpr std::array general = {"rax", "rcx", "rdx", "rbx", "rsp",
                                         "rbp", "rsi", "rdi", "r8",  "r9"};
  const std::string number = std::to_string(location.index);
  switch (location.kind) {
  case Location::Kind::General:
    if (architecture == Architecture::AArch64)
      return "x" + number;
    if (architecture == Architecture::X86)
      return std::string(general.at(location.index)).replace(0, 1, "e");
    return location.index < general.size() ? general[location.index] : "r" + number;
  case Location::Kind::Vector:
    return (architecture == Architecture::AArch64 ? "v" : "xmm") + number;
  case Location::Kind::X87:
    return "st" + number;
  case Location::Kind::Stack:
    break;
  }
  return "stack+" + number;
}

bool followsWin64(const Target &target, Convention convention) {
  if (target.isX86())
    return false;
  return convention == Convention::Win64 ||
         (target.system == System::Windows && convention != Convention::SystemV);
}

CallPlan planCall(const Target &target, const Signature &signature) {
  if (target.isAArch64()) {
    CallPlan plan = planAapcs64(target, signature);
    plan.convention =
        signature.convention == Convention::Default ? Convention::Aapcs64 : signature.convention;
    return plan;
  }
  if (target.isX86())
    return planWin32(target, signature);
  const bool isWin64 = followsWin64(target, signature.convention);
  CallPlan plan = isWin64 ? planWin64(target, signature) : planSystemV(target, signature);
  plan.convention = signature.convention;
  if (plan.convention == Convention::Default)
    plan.convention = isWin64 ? Convention::Win64 : Convention::SystemV;
  return plan;
}

} // namespace tenon::abi
