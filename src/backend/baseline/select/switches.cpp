// `switch`: a binary search that ends in comparisons or in jump tables.
#include "backend/baseline/select/switches.h"

#include "backend/baseline/select/branches.h"
#include "backend/baseline/unit/sections.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CFG.h"

namespace tenon::backend::baseline {
namespace {

/// Fewer cases are quicker to compare one by one.
constexpr size_t fewestInTable = 4;
/// A table may have so many entries for each case.
constexpr uint64_t sparsestTable = 10;

struct Case {
  int64_t value;
  Label target;
};

class CaseSearch {
public:
  /// `value` has been extended by its sign.
  CaseSearch(Body &body, Reg value, Label otherwise)
      : body_(body), code_(body.code), value_(value), otherwise_(otherwise),
        mayUseTables_(!body.ir.getFnAttribute("no-jump-tables").getValueAsBool()) {}

  /// The cases are sorted. The code falls through if none matches.
  void search(llvm::ArrayRef<Case> cases) {
    if (cases.size() < fewestInTable) {
      for (const Case &each : cases) {
        withNumber(Arithmetic::Compare, each.value);
        code_.jumpIf(Condition::Equal, each.target);
      }
    } else if (mayUseTables_ &&
               distance(cases.front(), cases.back()) < sparsestTable * cases.size()) {
      jumpThroughTable(cases);
    } else {
      const size_t middle = cases.size() / 2;
      const Label upper = code_.newLabel();
      withNumber(Arithmetic::Compare, cases[middle].value);
      code_.jumpIf(Condition::GreaterOrEqual, upper);
      search(cases.take_front(middle));
      code_.jump(otherwise_);
      code_.place(upper);
      search(cases.drop_front(middle));
    }
  }

private:
  static uint64_t distance(const Case &low, const Case &high) {
    return static_cast<uint64_t>(high.value) - static_cast<uint64_t>(low.value);
  }

  void withNumber(Arithmetic operation, int64_t number) {
    if (llvm::isInt<32>(number))
      return code_.arithmeticImmediate(operation, 8, value_, static_cast<int32_t>(number));
    code_.loadImmediate(scratchRegister, number);
    code_.arithmetic(operation, 8, value_, scratchRegister);
  }

  /// An entry is the distance from the table to its block.
  void jumpThroughTable(llvm::ArrayRef<Case> cases) {
    const uint64_t last = distance(cases.front(), cases.back());
    Body::JumpTable &table = body_.jumpTables.emplace_back();
    table.symbol = &body_.unit.addPrivateSymbol();
    table.targets.assign(last + 1, otherwise_);
    for (const Case &each : cases)
      table.targets[distance(cases.front(), each)] = each.target;

    withNumber(Arithmetic::Subtract, cases.front().value);
    withNumber(Arithmetic::Compare, static_cast<int64_t>(last));
    code_.jumpIf(Condition::Above, otherwise_);
    code_.loadAddress(scratchRegister, Operand::of(*table.symbol));
    code_.extend(value_, Operand::at(scratchRegister).indexedBy(value_, 4), 32, Extension::Sign);
    code_.arithmetic(Arithmetic::Add, 8, value_, scratchRegister);
    if (body_.unit.marksBranchTargets)
      code_.emit(op::Plain::NoTrack);
    code_.emit(op::jumpIndirect, value_);
  }

  Body &body_;
  Assembler &code_;
  const Reg value_;
  const Label otherwise_;
  const bool mayUseTables_;
};

} // namespace

void selectSwitch(Body &body, const llvm::SwitchInst &choice) {
  if (const llvm::BasicBlock *successor = onlySuccessorOf(choice)) {
    fillPhis(body, *choice.getParent(), *successor);
    return jumpTo(body, *successor);
  }
  const llvm::Value &value = *choice.getCondition();
  if (Body::shape(value).kind != Shape::Word)
    return body.refuse(choice, *value.getType());
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> filled;
  for (const llvm::BasicBlock *successor : llvm::successors(&choice))
    if (filled.insert(successor).second)
      fillPhis(body, *choice.getParent(), *successor);

  llvm::SmallVector<Case, 16> cases;
  for (const auto &each : choice.cases())
    cases.push_back({each.getCaseValue()->getSExtValue(), Body::labelOf(*each.getCaseSuccessor())});
  llvm::sort(cases, [](const Case &a, const Case &b) { return a.value < b.value; });
  CaseSearch(body, body.values.takeExtended(value, Extension::Sign),
             Body::labelOf(*choice.getDefaultDest()))
      .search(cases);
  jumpTo(body, *choice.getDefaultDest());
}

void writeJumpTables(Body &body) {
  if (body.jumpTables.empty())
    return;
  Section &code = body.compiled.section;
  Section &section = companionSection(body.unit, code, sections::constants);
  for (const auto &[symbol, targets] : body.jumpTables) {
    symbol->section = &section;
    symbol->value = section.allocate(0, llvm::Align(4));
    for (const auto [number, target] : llvm::enumerate(targets))
      section.addReference(elf::R_X86_64_PC32, code.start,
                           body.code.positionOf(target) + 4 * number);
  }
}

} // namespace tenon::backend::baseline
