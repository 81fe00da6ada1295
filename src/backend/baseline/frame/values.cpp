// Where each value of a function is, as its instructions are compiled one by one.
#include "backend/baseline/frame/values.h"

#include "backend/baseline/frame/constant_operands.h"
#include "backend/baseline/unit/constants.h"
#include "base/check.h"

namespace tenon::backend::baseline {
namespace {

/// `rax`, `rcx`, `rdx` and `rsi` to `r10`; `xmm0` to `xmm14`. A callee may change them all.
constexpr uint32_t allocatable(Bank bank) {
  return bank == Bank::General ? 0x000007C7 : 0x7FFF0000;
}

Reg lowestOf(uint32_t set) {
  return static_cast<Reg>(llvm::countr_zero(set));
}

/// A value is stored with the rest of its word, so that any narrower load finds it at once.
unsigned storedSizeOf(const llvm::Value &value) {
  const Shape shape = shapeOf(*value.getType());
  return shape.kind == Shape::Word ? 8 : shape.size();
}

} // namespace

void Values::beginBlock(const llvm::BasicBlock &block) {
  block_ = &block;
  occupied_ = 0;
  pinned_ = 0;
}

void Values::finish(const llvm::Instruction &instruction) {
  if (lent_.value != &instruction)
    lent_ = {};
  unpin();
  while (!scratchSlots_.empty())
    frame_.release(scratchSlots_.pop_back_val(), 16);
  // A phi's operands are used at the ends of other blocks.
  if (llvm::isa<llvm::PHINode>(instruction))
    return;
  for (const llvm::Value *operand : instruction.operands()) {
    if (const Reg reg = registerOf(*operand); reg != Reg::None) {
      if (--contentOf(reg).uses == 0)
        occupied_ &= ~bit(reg);
    } else if (temporaryCount_ != 0) {
      const auto home = homes_.find(operand);
      if (home == homes_.end() || home->second.kind != Home::Temporary || --home->second.uses != 0)
        continue;
      frame_.release(home->second.offset, home->second.size);
      homes_.erase(home);
      --temporaryCount_;
    }
  }
}

Reg Values::registerOf(const llvm::Value &value) const {
  for (uint32_t rest = occupied_; rest != 0; rest &= rest - 1)
    if (contents_[llvm::countr_zero(rest)].value == &value)
      return lowestOf(rest);
  return Reg::None;
}

Reg Values::freeRegister(Bank bank) const {
  const uint32_t free = allocatable(bank) & ~occupied_ & ~pinned_;
  return free != 0 ? lowestOf(free) : Reg::None;
}

Reg Values::pin(Reg reg) {
  pinned_ |= bit(reg);
  return reg;
}

void Values::settle(Reg reg) {
  if (const int32_t addend = std::exchange(contentOf(reg).addend, 0))
    code_.loadAddress(reg, Operand::at(reg, addend));
}

void Values::spill(Reg reg) {
  const Content &content = contentOf(reg);
  if (!content.hasSlot) {
    settle(reg);
    const uint16_t size = storedSizeOf(*content.value);
    const int32_t slot = frame_.allocateSlot(size);
    code_.store(Operand::inFrame(slot), reg, size);
    homes_[content.value] = {Home::Temporary, size, slot, content.uses};
    ++temporaryCount_;
  }
  occupied_ &= ~bit(reg);
}

Reg Values::temporary(Bank bank) {
  Reg reg = freeRegister(bank);
  if (reg == Reg::None) {
    const uint32_t candidates = allocatable(bank) & ~pinned_;
    check(candidates != 0, "no instruction needs every register");
    reg = lowestOf(candidates);
    spill(reg);
  }
  return pin(reg);
}

Reg Values::temporaryFor(const llvm::Instruction &result, Bank bank) {
  if (bank == Bank::General && result.hasOneUse() &&
      llvm::isa<llvm::CallBase>(result.user_back())) {
    const unsigned number = result.use_begin()->getOperandNo();
    if (number < std::size(argumentRegisters) &&
        !((occupied_ | pinned_) & bit(argumentRegisters[number])))
      return pin(argumentRegisters[number]);
  }
  return temporary(bank);
}

void Values::claim(std::initializer_list<Reg> registers) {
  for (const Reg reg : registers) {
    check(!(pinned_ & bit(reg)), "fixed registers are claimed first");
    pin(reg);
  }
  for (const Reg reg : registers) {
    if (!(occupied_ & bit(reg)))
      continue;
    const Reg other = freeRegister(bankOf(reg));
    if (other == Reg::None) {
      spill(reg);
      continue;
    }
    code_.move(other, reg);
    contentOf(other) = contentOf(reg);
    occupied_ ^= bit(reg) | bit(other);
  }
}

Operand Values::scratchSlot() {
  return Operand::inFrame(scratchSlots_.emplace_back(frame_.allocateSlot(16)));
}

Values::Uses Values::usesOf(const llvm::Value &value) const {
  Uses uses;
  for (const llvm::Use &use : value.uses()) {
    const auto *user = llvm::cast<llvm::Instruction>(use.getUser());
    const auto *phi = llvm::dyn_cast<llvm::PHINode>(user);
    if ((phi ? phi->getIncomingBlock(use) : user->getParent()) == block_)
      ++uses.inBlock;
    else
      uses.areElsewhere = true;
  }
  return uses;
}

unsigned Values::slotSizeOf(const llvm::Value &value) const {
  return value.getType()->isAggregateType()
             ? unit_.layout.getTypeAllocSize(value.getType()).getFixedValue()
             : storedSizeOf(value);
}

/// Whichever comes first in the code makes it: the definition, or a use in an earlier block.
Values::Home &Values::lastingHomeOf(const llvm::Value &value) {
  const auto [home, isNew] = homes_.try_emplace(&value);
  if (isNew) {
    const unsigned size = slotSizeOf(value);
    home->second = {Home::Lasting, 0, frame_.allocate(size, llvm::Align(size > 8 ? 16 : 8)), 0};
  }
  return home->second;
}

Values::Home Values::homeOf(const llvm::Value &value) {
  if (const auto known = homes_.find(&value); known != homes_.end())
    return known->second;
  const auto *instruction = llvm::dyn_cast<llvm::Instruction>(&value);
  check(unit_.refusal || (instruction && instruction->getParent() != block_),
        "a value of this block is somewhere until its last use");
  return lastingHomeOf(value);
}

std::optional<int32_t> Values::frameAddressOf(const llvm::Value &pointer) const {
  const auto home = homes_.find(&pointer);
  return home != homes_.end() && home->second.kind == Home::Address
             ? std::optional(home->second.offset)
             : std::nullopt;
}

std::optional<int32_t> Values::lastingSlotOf(const llvm::Value &value) const {
  const auto home = homes_.find(&value);
  return home != homes_.end() && home->second.kind == Home::Lasting
             ? std::optional(home->second.offset)
             : std::nullopt;
}

void Values::loadInto(Reg reg, const llvm::Value &value) {
  if (const auto *constant = llvm::dyn_cast<llvm::Constant>(&value))
    return loadConstant(unit_, code_, reg, *constant);
  if (const Reg holder = registerOf(value); holder != Reg::None) {
    settle(holder);
    return code_.move(reg, holder);
  }
  if (lent_.value == &value)
    return code_.load(reg, lent_.place, shapeOf(*value.getType()).size());
  const Home home = homeOf(value);
  if (home.kind == Home::Address)
    code_.loadAddress(reg, Operand::inFrame(home.offset));
  else
    code_.load(reg, Operand::inFrame(home.offset), shapeOf(*value.getType()).size());
}

Reg Values::read(const llvm::Value &value) {
  const Reg holder = registerOf(value);
  if (holder == Reg::None)
    return take(value);
  settle(holder);
  return pin(holder);
}

Reg Values::take(const llvm::Value &value) {
  const Reg holder = registerOf(value);
  if (holder != Reg::None && contentOf(holder).uses == 1 && !(pinned_ & bit(holder))) {
    settle(holder);
    occupied_ &= ~bit(holder);
    return pin(holder);
  }
  const Reg copy = temporary(shapeOf(*value.getType()).bank());
  loadInto(copy, value);
  return copy;
}

Reg Values::takeExtended(const llvm::Value &value, Extension extension) {
  const Shape shape = shapeOf(*value.getType());
  const Operand source =
      registerOf(value) != Reg::None ? Operand(take(value)) : operand(value, shape.size());
  const Reg reg = source.isRegister ? source.base : temporary();
  extend(reg, source, value, extension);
  return reg;
}

void Values::extend(Reg reg, const Operand &from, const llvm::Value &value, Extension extension) {
  const bool isByte = extension == Extension::Zero && isWholeByte(value);
  code_.extend(reg, from, isByte ? 8 : shapeOf(*value.getType()).bits, extension);
}

Operand Values::operand(const llvm::Value &value, unsigned size) {
  const Shape shape = shapeOf(*value.getType());
  // An instruction that reads a whole SSE register from memory wants it aligned.
  if (size != shape.size() || size == 16 || registerOf(value) != Reg::None)
    return read(value);
  if (const auto *constant = llvm::dyn_cast<llvm::Constant>(&value))
    return shape.kind == Shape::Sse ? Operand::of(pooled(unit_, *constant)) : take(value);
  if (lent_.value == &value)
    return lent_.place;
  const Home home = homeOf(value);
  return home.kind == Home::Address ? take(value) : Operand::inFrame(home.offset);
}

Operand Values::pointee(const llvm::Value &pointer) {
  if (lent_.value == &pointer)
    return lent_.place;
  if (const Reg holder = registerOf(pointer); holder != Reg::None)
    return Operand::at(pin(holder), contentOf(holder).addend);
  if (const auto *constant = llvm::dyn_cast<llvm::Constant>(&pointer)) {
    if (const std::optional<Operand> place = directOperandFor(unit_, *constant))
      return *place;
  } else if (const std::optional<int32_t> offset = frameAddressOf(pointer)) {
    return Operand::inFrame(*offset);
  }
  return Operand::at(take(pointer));
}

Operand Values::memoryOf(const llvm::Value &value) {
  if (const auto *constant = llvm::dyn_cast<llvm::Constant>(&value))
    return Operand::of(pooled(unit_, *constant));
  return Operand::inFrame(homeOf(value).offset);
}

void Values::define(const llvm::Value &value, Reg reg, int32_t addend) {
  check(!(occupied_ & bit(reg)), "a result goes in a register that holds nothing else");
  const Uses uses = usesOf(value);
  contentOf(reg) = {&value, uses.inBlock, addend, uses.areElsewhere};
  // An address that was made from the register would be wrong once another use settled it.
  if (uses.areElsewhere || uses.inBlock > 1)
    settle(reg);
  if (uses.areElsewhere)
    code_.store(Operand::inFrame(lastingHomeOf(value).offset), reg, storedSizeOf(value));
  if (uses.inBlock != 0)
    occupied_ |= bit(reg);
}

Operand Values::defineInMemory(const llvm::Value &value) {
  const Uses uses = usesOf(value);
  if (uses.areElsewhere || uses.inBlock == 0)
    return Operand::inFrame(lastingHomeOf(value).offset);
  const uint16_t size = slotSizeOf(value);
  const int32_t slot = frame_.allocateSlot(size);
  homes_[&value] = {Home::Temporary, size, slot, uses.inBlock};
  ++temporaryCount_;
  return Operand::inFrame(slot);
}

void Values::defineInFrame(const llvm::Value &value, int32_t offset) {
  homes_[&value] = {Home::Lasting, 0, offset, 0};
}

void Values::defineFrameAddress(const llvm::Value &value, int32_t offset) {
  if (homes_.try_emplace(&value, Home{Home::Address, 0, offset, 0}).second)
    return;
  // An earlier block already reads it from a slot.
  const Reg reg = temporary();
  code_.loadAddress(reg, Operand::inFrame(offset));
  define(value, reg);
}

/// Makes the transfers whose values are in registers, as if all were read before any was written.
void Values::moveAtOnce(llvm::ArrayRef<Transfer> transfers) {
  struct Move {
    Reg to;
    Reg from;
    int32_t addend;
  };
  llvm::SmallVector<Move, 8> moves;
  for (const Transfer &transfer : transfers)
    if (const Reg holder = registerOf(*transfer.value); holder != Reg::None)
      moves.push_back({transfer.to, holder, contentOf(holder).addend});
  const auto isHarmless = [&](const Move &move) {
    return llvm::none_of(
        moves, [&](const Move &other) { return &other != &move && other.from == move.to; });
  };
  while (!moves.empty()) {
    if (Move *next = llvm::find_if(moves, isHarmless); next != moves.end()) {
      code_.loadAddress(next->to, Operand::at(next->from, next->addend));
      moves.erase(next);
      continue;
    }
    // Only cycles are left. One register of a cycle is set aside.
    const Reg blocked = moves.front().to;
    const Reg aside = bankOf(blocked) == Bank::General ? scratchRegister : scratchSse;
    code_.move(aside, blocked);
    for (Move &move : moves)
      if (move.from == blocked)
        move.from = aside;
  }
}

void Values::enterCall(const llvm::Instruction &instruction, llvm::ArrayRef<Transfer> transfers) {
  frame_.require(FrameKind::Usual);
  const uint32_t held = occupied_;
  for (uint32_t rest = held; rest != 0; rest &= rest - 1) {
    const Content &content = contentOf(lowestOf(rest));
    if (content.uses > llvm::count(instruction.operands(), content.value))
      spill(lowestOf(rest));
  }
  // What was spilled is still in its register too.
  occupied_ = held;
  moveAtOnce(transfers);
  for (const auto &[to, value, leaf] : transfers) {
    if (!shapeOf(*value->getType()).isInRegister())
      code_.load(to, memoryOf(*value).plus(leaf.offset), leaf.shape.size());
    else if (registerOf(*value) == Reg::None)
      loadInto(to, *value);
  }
  occupied_ = 0;
  pinned_ = 0;
}

} // namespace tenon::backend::baseline
