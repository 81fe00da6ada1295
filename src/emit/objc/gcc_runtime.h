// GCC's libobjc: version 8 of its module format, with instance variables at fixed offsets.
#pragma once

#include "emit/objc/runtime.h"

#include "llvm/ADT/StringMap.h"

#include <map>

namespace tenon::emit::objc {

class GccRuntime final : public Runtime {
public:
  explicit GccRuntime(ModuleBuilder &module) : module_(module), pointer_(module.pointerType()) {}

  // gcc_metadata.cpp
  llvm::Constant *selector(const Selector &selector) override;
  llvm::Constant *constantString(llvm::StringRef text, llvm::StringRef className) override;
  llvm::Constant *defineProtocol(const Protocol &protocol) override;
  void defineClass(const Class &description) override;
  bool defines(llvm::StringRef className) const override;
  void defineCategory(const Category &category) override;
  llvm::Function *finish() override;

  // gcc_runtime.cpp
  llvm::Value *findClass(FunctionBuilder &function, llvm::StringRef name, bool isOptional) override;
  llvm::Value *findMethod(FunctionBuilder &function, llvm::Value *receiver,
                          llvm::Value *selector) override;
  llvm::Value *findSuperMethod(FunctionBuilder &function, const Sender &sender, llvm::Value *self,
                               llvm::Value *selector) override;
  llvm::Value *getObject(FunctionBuilder &function, const OwnedIvar &ivar) override;
  void setObject(FunctionBuilder &function, const OwnedIvar &ivar, llvm::Value *object) override;
  void copyLocked(FunctionBuilder &function, Address ivar, Address value, uint64_t size,
                  bool sets) override;
  void lock(FunctionBuilder &function, llvm::Value *object) override;
  void unlock(FunctionBuilder &function, llvm::Value *object) override;
  void reportMutation(FunctionBuilder &function, llvm::Value *collection) override;

  // gcc_exceptions.cpp
  void enableUnwinding() override;
  void raise(FunctionBuilder &function, llvm::Value *object) override;
  void emitTry(FunctionBuilder &function, llvm::ArrayRef<llvm::StringRef> classNames,
               llvm::function_ref<void()> emitGuarded,
               llvm::function_ref<void(size_t, llvm::Value *)> emitHandler) override;

private:
  using Constants = llvm::ArrayRef<llvm::Constant *>;
  enum class Throws : bool { No, Maybe };

  /// Calls a function of the runtime. A null `result` is void.
  llvm::CallBase *call(FunctionBuilder &function, llvm::StringRef name, llvm::Type *result,
                       llvm::ArrayRef<llvm::Value *> arguments, Throws throws);
  llvm::Value *takeCaughtObject(FunctionBuilder &function);
  void branchOnClass(FunctionBuilder &function, llvm::Value *object, llvm::StringRef className,
                     llvm::BasicBlock *matched);

  llvm::Constant *null() const { return llvm::ConstantPointerNull::get(pointer_); }
  llvm::Constant *number(unsigned bits, uint64_t value) const;
  /// A `size_t` or a `long`.
  llvm::Constant *word(uint64_t value) const;
  llvm::Constant *text(llvm::StringRef characters);
  llvm::Constant *textOrNull(llvm::StringRef characters);
  llvm::GlobalVariable *record(const llvm::Twine &name, Constants fields);
  llvm::Constant *list(const llvm::Twine &name, Constants header, Constants entries);
  llvm::Constant *methodList(llvm::ArrayRef<Method> methods);
  llvm::Constant *declarationList(llvm::ArrayRef<Method> methods);
  llvm::Constant *ivarList(llvm::ArrayRef<Ivar> ivars);
  llvm::Constant *propertyList(llvm::ArrayRef<Property> properties);
  llvm::Constant *protocolList(Constants protocols);
  llvm::GlobalVariable *classRecord(llvm::StringRef name, bool isMeta);
  llvm::GlobalVariable *linkSymbol(const llvm::Twine &name);
  void requireClass(llvm::StringRef name);
  llvm::Constant *selectorTable();
  llvm::Constant *staticInstances();

  ModuleBuilder &module_;
  llvm::PointerType *pointer_;
  llvm::StringMap<llvm::Constant *> texts_;
  /// By name and types. Each is a stand-in for an entry of the table.
  std::map<std::pair<std::string, std::string>, llvm::GlobalVariable *> selectors_;
  /// Objects that learn their class when the module is loaded, by the name of that class.
  std::map<std::string, std::vector<llvm::Constant *>> instances_;
  llvm::DenseMap<std::pair<llvm::Constant *, llvm::Constant *>, llvm::Constant *> strings_;
  std::vector<llvm::Constant *> classes_;
  std::vector<llvm::Constant *> categories_;
};

} // namespace tenon::emit::objc
