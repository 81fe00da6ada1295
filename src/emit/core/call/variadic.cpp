// Reading variadic arguments.
#include "emit/core/call/variadic.h"

#include "abi/model/model.h"
#include "base/check.h"
#include "emit/core/call/call_layout.h"
#include "emit/core/call/coercion.h"

namespace tenon::emit {
namespace {

/// One bank of a System V register save area, and the va_list field that says how much is used.
struct SavedRegisters {
  abi::Location::Kind kind;
  int64_t cursorOffset;
  uint32_t slotSize;
  uint32_t end;
};
constexpr SavedRegisters savedRegisterBanks[] = {{abi::Location::Kind::General, 0, 8, 48},
                                                 {abi::Location::Kind::Vector, 4, 16, 176}};
constexpr int64_t overflowAreaOffset = 8;
constexpr int64_t saveAreaOffset = 16;

/// Takes `size` bytes from the stack area that `cursor` points into, whose slots are of one word.
Address takeStackArgument(FunctionBuilder &function, Address cursor, uint64_t size,
                          llvm::Align alignment) {
  llvm::IRBuilder<> &builder = function.builder;
  const uint64_t slot = function.module.model.target().pointerSize;
  const auto word = [&](uint64_t value) {
    return llvm::ConstantInt::getSigned(function.module.sizeType(), static_cast<int64_t>(value));
  };
  llvm::Value *next = cursor.load(builder, builder.getPtrTy());
  if (alignment > slot) {
    next = builder.CreatePtrAdd(next, word(alignment.value() - 1));
    next = builder.CreateIntrinsic(builder.getPtrTy(), llvm::Intrinsic::ptrmask,
                                   {next, word(-alignment.value())});
  }
  cursor.store(builder, builder.CreatePtrAdd(next, word(llvm::alignTo(size, slot))));
  return {next, alignment};
}

/// Reads one argument from a System V va_list.
class SystemVArgument {
public:
  SystemVArgument(FunctionBuilder &function, Address list, const abi::Type &type,
                  const abi::Passing &passing)
      : function_(function), builder_(function.builder), list_(list), type_(type),
        passing_(passing) {}

  Address read();

private:
  uint32_t bytesIn(const SavedRegisters &bank) const;
  Address fromStack();
  Address fromRegisters(llvm::ArrayRef<llvm::Value *> cursors);

  FunctionBuilder &function_;
  llvm::IRBuilder<> &builder_;
  Address list_;
  const abi::Type &type_;
  const abi::Passing &passing_;
};

uint32_t SystemVArgument::bytesIn(const SavedRegisters &bank) const {
  const auto isInBank = [&](const abi::Piece &piece) { return piece.location.kind == bank.kind; };
  return bank.slotSize * llvm::count_if(passing_.pieces, isInBank);
}

Address SystemVArgument::fromStack() {
  const auto *coerced = std::get_if<abi::Passing::Coerced>(&passing_.way);
  if (coerced && coerced->overflow == abi::Passing::Coerced::Overflow::Nowhere)
    return allocateFor(function_, type_, llvm::Align(8));
  const abi::Type &stored = type_.is(abi::TypeKind::Atomic) ? *type_.element : type_;
  return takeStackArgument(function_, list_.offsetBy(builder_, overflowAreaOffset), type_.size,
                           llvm::Align(std::max<uint64_t>(8, stored.alignment)));
}

Address SystemVArgument::fromRegisters(llvm::ArrayRef<llvm::Value *> cursors) {
  llvm::Value *area = list_.offsetBy(builder_, saveAreaOffset).load(builder_, builder_.getPtrTy());
  llvm::SmallVector<Address, 2> next;
  for (auto [bank, cursor] : llvm::zip(savedRegisterBanks, cursors)) {
    next.push_back({cursor ? builder_.CreatePtrAdd(area, cursor) : nullptr, llvm::Align(8)});
    if (cursor)
      list_.offsetBy(builder_, bank.cursorOffset)
          .store(builder_, builder_.CreateAdd(cursor, builder_.getInt32(bytesIn(bank))));
  }
  // The bytes are in order already if they fill general registers, or one vector register.
  const abi::Piece &first = passing_.pieces.front();
  const bool isContiguous = !cursors[1] || passing_.pieces.size() == 1;
  if (isContiguous && first.offset == 0)
    return next[cursors[0] ? 0 : 1];

  llvm::SmallVector<llvm::Value *, 2> pieces;
  for (const abi::Piece &piece : passing_.pieces) {
    const size_t bank = piece.location.kind == abi::Location::Kind::General ? 0 : 1;
    pieces.push_back(next[bank].load(builder_, carrierType(builder_.getContext(), piece.carrier)));
    next[bank] = next[bank].offsetBy(builder_, savedRegisterBanks[bank].slotSize);
  }
  const Address joined =
      function_.allocate(llvm::ArrayType::get(builder_.getInt64Ty(), 2), llvm::Align(8));
  for (auto [value, piece] : llvm::zip(pieces, passing_.pieces))
    joined.offsetBy(builder_, piece.offset).store(builder_, value);
  return joined;
}

Address SystemVArgument::read() {
  if (passing_.pieces.empty())
    return allocateFor(function_, type_);
  if (passing_.pieces.front().location.kind == abi::Location::Kind::Stack)
    return fromStack();

  llvm::SmallVector<llvm::Value *, 2> cursors;
  llvm::Value *fits = nullptr;
  for (const SavedRegisters &bank : savedRegisterBanks) {
    cursors.push_back(nullptr);
    if (bytesIn(bank) == 0)
      continue;
    cursors.back() =
        list_.offsetBy(builder_, bank.cursorOffset).load(builder_, builder_.getInt32Ty());
    llvm::Value *hasRoom =
        builder_.CreateICmpULE(cursors.back(), builder_.getInt32(bank.end - bytesIn(bank)));
    fits = fits ? builder_.CreateAnd(fits, hasRoom) : hasRoom;
  }
  llvm::BasicBlock *inRegisters = function_.makeBlock("va.registers");
  llvm::BasicBlock *onStack = function_.makeBlock("va.stack");
  builder_.CreateCondBr(fits, inRegisters, onStack);
  Merge merge(function_, "va.end");
  function_.enter(inRegisters);
  merge.arrive(fromRegisters(cursors).pointer);
  function_.enter(onStack);
  merge.arrive(fromStack().pointer);
  return {merge.finish(), llvm::Align(8)};
}

/// The fields of an AArch64 va_list that follow its pointer into the stack. Each bank's cursor is a
/// negative offset from the top of its saved registers, and rises to zero.
struct AapcsBank {
  int64_t topOffset;
  int64_t cursorOffset;
  uint32_t slotSize;
};
constexpr AapcsBank aapcsGeneralBank{8, 24, 8};
constexpr AapcsBank aapcsVectorBank{16, 28, 16};

/// The members of a homogeneous aggregate were saved a whole register apart.
llvm::Value *gatherAapcsMembers(FunctionBuilder &function, Address saved, const abi::Type &type,
                                const abi::Passing &passing) {
  llvm::IRBuilder<> &builder = function.builder;
  const Address joined = allocateFor(function, type, llvm::Align(8));
  for (const abi::Piece &piece : passing.pieces) {
    joined.offsetBy(builder, piece.offset)
        .store(builder, saved.load(builder, carrierType(builder.getContext(), piece.carrier)));
    saved = saved.offsetBy(builder, aapcsVectorBank.slotSize);
  }
  return joined.pointer;
}

/// `passing` is that of a first argument, which always has registers.
Address takeAapcsArgument(FunctionBuilder &function, Address list, const abi::Type &type,
                          const abi::Passing &passing) {
  if (passing.pieces.empty())
    return allocateFor(function, type);
  llvm::IRBuilder<> &builder = function.builder;
  const bool isGeneral = passing.pieces.front().location.kind == abi::Location::Kind::General;
  const AapcsBank &bank = isGeneral ? aapcsGeneralBank : aapcsVectorBank;
  const llvm::Align alignment(passing.pieces.front().isAddress ? 8 : passing.alignment);

  const Address cursor = list.offsetBy(builder, bank.cursorOffset);
  llvm::Value *offset = cursor.load(builder, builder.getInt32Ty());
  if (alignment > bank.slotSize && passing.pieces.size() == 2)
    offset = builder.CreateAnd(builder.CreateAdd(offset, builder.getInt32(15)), ~uint32_t{15});
  llvm::Value *end =
      builder.CreateAdd(offset, builder.getInt32(bank.slotSize * passing.pieces.size()));
  llvm::BasicBlock *inRegisters = function.makeBlock("va.registers");
  llvm::BasicBlock *onStack = function.makeBlock("va.stack");
  builder.CreateCondBr(builder.CreateICmpSLE(end, builder.getInt32(0)), inRegisters, onStack);

  Merge merge(function, "va.end");
  function.enter(inRegisters);
  cursor.store(builder, end);
  llvm::Value *top = list.offsetBy(builder, bank.topOffset).load(builder, builder.getPtrTy());
  const Address saved{builder.CreatePtrAdd(top, offset), llvm::Align(8)};
  merge.arrive(isGeneral || passing.pieces.size() == 1
                   ? saved.pointer
                   : gatherAapcsMembers(function, saved, type, passing));
  function.enter(onStack);
  // The caller gave up the registers that were left.
  cursor.store(builder, builder.getInt32(0));
  merge.arrive(takeStackArgument(function, list, type.size, alignment).pointer);
  return {merge.finish(), llvm::Align(8)};
}

/// Where the bytes of the next argument are, which is of `type` and travels as `passing` says.
Address takeArgument(FunctionBuilder &function, Address list, const abi::Type &type,
                     const abi::Passing &passing, abi::CallRules rules) {
  switch (rules) {
  case abi::CallRules::SystemV:
    return SystemVArgument(function, list, type, passing).read();
  case abi::CallRules::Win64:
    return takeStackArgument(function, list, 8, llvm::Align(8));
  case abi::CallRules::Aapcs64Microsoft:
    return takeStackArgument(
        function, list, passing.pieces.empty() ? 0 : type.size,
        llvm::Align(passing.is<abi::Passing::Block>() ? passing.alignment : 8));
  case abi::CallRules::I386:
  case abi::CallRules::Win32:
    return takeStackArgument(
        function, list, type.size,
        llvm::Align(passing.is<abi::Passing::OnStack>() ? passing.alignment : 4));
  case abi::CallRules::Aapcs64:
    return takeAapcsArgument(function, list, type, passing);
  }
  brokenRule("each set of rules has a va_list");
}

} // namespace

Address startVariadicList(FunctionBuilder &function) {
  // The largest is AArch64's: three pointers and two offsets.
  constexpr uint64_t largestList = 32;
  llvm::IRBuilder<> &builder = function.builder;
  const Address list = function.allocate(llvm::ArrayType::get(builder.getInt8Ty(), largestList),
                                         llvm::Align(8), "va.list");
  builder.CreateIntrinsic(llvm::Intrinsic::vastart, {list.pointer->getType()}, {list.pointer});
  return list;
}

Address nextVariadicArgument(FunctionBuilder &function, Address list, const abi::Type &type,
                             abi::Convention convention) {
  abi::Model &model = function.module.model;
  const abi::Signature alone{.result = &model.voidType(),
                             .parameters = {&type},
                             .isVariadic = true,
                             .convention = convention};
  const abi::Passing &passing = layOutCall(function.module, alone).plan.parameters.front();
  const bool isAddress = !passing.pieces.empty() && passing.pieces.front().isAddress;
  const abi::Type &passed = isAddress ? model.pointerType() : type;
  const Address bytes =
      takeArgument(function, list, passed, passing, abi::rulesOf(model.target(), convention));
  if (!isAddress)
    return bytes;
  // LLVM aligns the copies that it makes of vectors to no more than a register that it has.
  return {bytes.load(function.builder, function.builder.getPtrTy()),
          llvm::Align(std::min<uint64_t>(type.alignment, 16))};
}

} // namespace tenon::emit
