// Messages, and the statements that are made of them, for any Objective-C runtime.
#include "emit/objc/messages.h"

#include "abi/model/model.h"
namespace tenon::emit::objc {
namespace {

/// Sends a message whose arguments and result are pointers or as wide as pointers.
llvm::Value *sendWords(FunctionBuilder &function, llvm::Value *receiver, llvm::StringRef name,
                       llvm::Type *result, llvm::ArrayRef<llvm::Value *> words = {}) {
  Runtime &runtime = runtimeOf(function.module);
  llvm::SmallVector<llvm::Value *, 6> arguments{receiver, runtime.selector({name.str()})};
  llvm::append_range(arguments, words);
  const auto types = llvm::to_vector<6>(
      llvm::map_range(arguments, [](llvm::Value *argument) { return argument->getType(); }));
  llvm::Value *method = runtime.findMethod(function, receiver, arguments[1]);
  return function.scopes().call({llvm::FunctionType::get(result, types, false), method}, arguments);
}

bool runtimeGivesZeroOf(const abi::Target &target, const abi::Type &type) {
  return type.is(abi::TypeKind::Void) || ((type.isIntegral() || type.is(abi::TypeKind::Pointer)) &&
                                          type.size <= target.pointerSize);
}

} // namespace

Operand sendMessage(FunctionBuilder &function, const Message &message, const abi::Type &result,
                    Address memory, llvm::function_ref<Operand(llvm::Value *method)> emitCall) {
  Runtime &runtime = runtimeOf(function.module);
  const auto send = [&] {
    return emitCall(
        message.sender
            ? runtime.findSuperMethod(function, *message.sender, message.receiver, message.selector)
            : runtime.findMethod(function, message.receiver, message.selector));
  };
  if (runtimeGivesZeroOf(function.module.model.target(), result) && !message.consumesArguments)
    return send();

  llvm::IRBuilder<> &builder = function.builder;
  const ConditionalRegion region(function);
  llvm::BasicBlock *toNil = function.makeBlock("message.nil");
  llvm::BasicBlock *toObject = function.makeBlock("message");
  builder.CreateCondBr(builder.CreateIsNull(message.receiver), toNil, toObject);
  Merge merge(function, "message.end");
  function.enter(toObject);
  llvm::Value *value = send().scalar;
  merge.arrive(value);
  function.enter(toNil);
  if (memory && message.nilResult)
    memory.store(builder, message.nilResult);
  else if (memory)
    builder.CreateMemSet(memory.pointer, builder.getInt8(0), result.size, memory.alignment);
  if (value)
    value = message.nilResult ? message.nilResult : llvm::Constant::getNullValue(value->getType());
  merge.arrive(value);
  value = merge.finish();
  return value ? Operand(value) : Operand(memory);
}

void pushSynchronized(FunctionBuilder &function, llvm::Value *object) {
  runtimeOf(function.module).lock(function, object);
  function.scopes().push(
      {RunsOn::ExitAndUnwind, {object}, [&function](llvm::ArrayRef<llvm::Value *> locked, bool) {
         runtimeOf(function.module).unlock(function, locked[0]);
       }});
}

void pushAutoreleasePool(FunctionBuilder &function) {
  llvm::Type *pointer = function.module.pointerType();
  llvm::Value *pool =
      runtimeOf(function.module).findClass(function, "NSAutoreleasePool", /*isOptional=*/false);
  pool = sendWords(function, sendWords(function, pool, "alloc", pointer), "init", pointer);
  function.scopes().push(
      {RunsOn::Exit, {pool}, [&function](llvm::ArrayRef<llvm::Value *> pushed, bool) {
         sendWords(function, pushed[0], "drain", function.builder.getVoidTy());
       }});
}

void emitFastEnumeration(FunctionBuilder &function, llvm::Value *collection,
                         llvm::function_ref<void(llvm::Value *)> emitBody) {
  // NSFastEnumerationState is eight words: the second points to the batch, and the third to a word
  // that changes when the collection does.
  const int64_t wordSize = function.module.model.target().pointerSize;
  constexpr uint64_t stateWords = 8;
  constexpr uint64_t batchSize = 16;
  llvm::IRBuilder<> &builder = function.builder;
  llvm::Type *word = function.module.sizeType();
  const auto number = [&](uint64_t value) { return llvm::ConstantInt::get(word, value); };
  llvm::Type *pointer = builder.getPtrTy();
  const Address state = function.allocate(llvm::ArrayType::get(word, stateWords), "enumeration");
  const Address buffer = function.allocate(llvm::ArrayType::get(pointer, batchSize), "batch");
  const Address index = function.allocate(word, "index");
  builder.CreateMemSet(state.pointer, builder.getInt8(0), stateWords * wordSize, state.alignment);
  llvm::BasicBlock *end = function.makeBlock("each.end");
  const Address count = function.allocate(word, "count");
  const auto fetch = [&](llvm::BasicBlock *ifAny) {
    llvm::Value *fetched =
        sendWords(function, collection, "countByEnumeratingWithState:objects:count:", word,
                  {state.pointer, buffer.pointer, number(batchSize)});
    count.store(builder, fetched);
    index.store(builder, number(0));
    builder.CreateCondBr(builder.CreateIsNull(fetched), end, ifAny);
  };
  const auto version = [&] {
    return builder.CreateLoad(word, state.offsetBy(builder, 2 * wordSize).load(builder, pointer));
  };

  llvm::BasicBlock *start = function.makeBlock("each.start");
  llvm::BasicBlock *check = function.makeBlock("each.check");
  llvm::BasicBlock *mutated = function.makeBlock("each.mutated");
  llvm::BasicBlock *visit = function.makeBlock("each.body");
  llvm::BasicBlock *refill = function.makeBlock("each.refill");
  fetch(start);
  function.enter(start);
  llvm::Value *firstVersion = version();
  function.enter(check);
  builder.CreateCondBr(builder.CreateICmpEQ(version(), firstVersion), visit, mutated);
  function.enter(mutated);
  runtimeOf(function.module).reportMutation(function, collection);
  function.enter(visit);
  llvm::Value *batch = state.offsetBy(builder, wordSize).load(builder, pointer);
  emitBody(
      builder.CreateLoad(pointer, builder.CreateGEP(pointer, batch, index.load(builder, word))));
  llvm::Value *next = builder.CreateAdd(index.load(builder, word), number(1));
  index.store(builder, next);
  builder.CreateCondBr(builder.CreateICmpULT(next, count.load(builder, word)), check, refill);
  function.enter(refill);
  fetch(check);
  function.enter(end);
}

} // namespace tenon::emit::objc
