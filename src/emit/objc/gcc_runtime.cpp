// The functions of GCC's libobjc that compiled code calls.
#include "emit/objc/gcc_runtime.h"

namespace tenon::emit::objc {

Runtime &runtimeOf(ModuleBuilder &module) {
  return module.get<GccRuntime>();
}

llvm::CallBase *GccRuntime::call(FunctionBuilder &function, llvm::StringRef name,
                                 llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments,
                                 Throws throws) {
  const auto types = llvm::to_vector<6>(
      llvm::map_range(arguments, [](llvm::Value *argument) { return argument->getType(); }));
  return function.scopes().call(
      module_.runtimeFunction(name, result ? result : function.builder.getVoidTy(), types),
      arguments, throws == Throws::Maybe);
}

llvm::Value *GccRuntime::findClass(FunctionBuilder &function, llvm::StringRef name,
                                   bool isOptional) {
  if (!isOptional)
    requireClass(name);
  return call(function, isOptional ? "objc_lookup_class" : "objc_get_class", pointer_, text(name),
              Throws::No);
}

// A look-up may run +initialize.
llvm::Value *GccRuntime::findMethod(FunctionBuilder &function, llvm::Value *receiver,
                                    llvm::Value *selector) {
  return call(function, "objc_msg_lookup", pointer_, {receiver, selector}, Throws::Maybe);
}

llvm::Value *GccRuntime::findSuperMethod(FunctionBuilder &function, const Sender &sender,
                                         llvm::Value *self, llvm::Value *selector) {
  llvm::IRBuilder<> &builder = function.builder;
  // The second word of a class is its superclass, and so is that of the structure passed.
  const int64_t second = module_.ir.getDataLayout().getPointerSize();
  llvm::Value *superclass = nullptr;
  if (sender.mustLookUpSuperclass)
    superclass = call(function, sender.isClassMethod ? "objc_get_meta_class" : "objc_get_class",
                      pointer_, text(sender.superclassName), Throws::No);
  else
    superclass = Address{classRecord(sender.className, sender.isClassMethod), llvm::Align(second)}
                     .offsetBy(builder, second)
                     .load(builder, pointer_);
  const Address target = function.allocate(llvm::ArrayType::get(pointer_, 2), "super");
  target.store(builder, self);
  target.offsetBy(builder, second).store(builder, superclass);
  return call(function, "objc_msg_lookup_super", pointer_, {target.pointer, selector},
              Throws::Maybe);
}

llvm::Value *GccRuntime::getObject(FunctionBuilder &function, const OwnedIvar &ivar) {
  return call(function, "objc_getProperty", pointer_,
              {ivar.self, ivar.selector, word(ivar.offset), number(32, ivar.isAtomic)},
              Throws::Maybe);
}

void GccRuntime::setObject(FunctionBuilder &function, const OwnedIvar &ivar, llvm::Value *object) {
  call(function, "objc_setProperty", nullptr,
       {ivar.self, ivar.selector, word(ivar.offset), object, number(32, ivar.isAtomic),
        number(32, ivar.copies)},
       Throws::Maybe);
}

void GccRuntime::copyLocked(FunctionBuilder &function, Address ivar, Address value, uint64_t size,
                            bool sets) {
  llvm::Value *isAtomic = number(32, 1);
  llvm::Value *isCollected = number(32, 0);
  call(function, sets ? "objc_setPropertyStruct" : "objc_getPropertyStruct", nullptr,
       {(sets ? ivar : value).pointer, (sets ? value : ivar).pointer, word(size), isAtomic,
        isCollected},
       Throws::No);
}

void GccRuntime::lock(FunctionBuilder &function, llvm::Value *object) {
  call(function, "objc_sync_enter", function.builder.getInt32Ty(), object, Throws::No);
}

void GccRuntime::unlock(FunctionBuilder &function, llvm::Value *object) {
  call(function, "objc_sync_exit", function.builder.getInt32Ty(), object, Throws::No);
}

void GccRuntime::reportMutation(FunctionBuilder &function, llvm::Value *collection) {
  call(function, "objc_enumerationMutation", nullptr, collection, Throws::Maybe);
}

} // namespace tenon::emit::objc
