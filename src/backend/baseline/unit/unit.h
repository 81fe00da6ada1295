// One module on its way to an object file: its symbols and sections, and whether it was refused.
#pragma once

#include "backend/baseline/object/object_file.h"
#include "backend/baseline/unit/settings.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/StringSaver.h"

#include <map>

namespace tenon::backend::baseline {

class Unit {
public:
  Unit(llvm::Module &module, const Settings &settings);

  llvm::Module &module;
  const llvm::DataLayout &layout;
  const Settings &settings;
  ObjectFile object;
  /// Each place that an indirect jump or call can reach is to be marked.
  const bool marksBranchTargets;
  /// The functions of runtimes are called through the GOT.
  const bool avoidsPlt;

  /// Whoever meets something unknown says so here, and then goes on in any way that cannot crash.
  /// The object is never written after that. Only the first refusal is kept.
  [[gnu::cold]] void refuse(const llvm::Twine &what);
  [[gnu::cold]] void refuse(const llvm::Twine &what, const llvm::Type &type);
  std::optional<Refusal> refusal;

  Symbol &symbolOf(const llvm::GlobalValue &global);
  /// A function of the C library or of the compiler's runtime, which the module may also name.
  Symbol &runtimeSymbol(llvm::StringRef name);
  /// The symbol by which code can reach `global` without the GOT or the PLT, or null if the
  /// dynamic linker must be asked.
  Symbol *directSymbolOf(const llvm::GlobalValue &global);
  /// The place of a block whose address is taken.
  Symbol &symbolOf(const llvm::BasicBlock &block);
  Symbol &addPrivateSymbol(Section *section = nullptr, uint64_t offset = 0);
  /// Completes the symbols of `directSymbolOf`, once everything is defined.
  void defineLocalTwins();

  /// A copy that lasts until the object has been written.
  llvm::StringRef keep(const llvm::Twine &name) { return llvm::StringSaver(allocator_).save(name); }

  Group *groupOf(const llvm::GlobalObject &global);
  /// The one section that has this name, these flags and this group.
  Section &sharedSection(const SectionKind &kind, Group *group = nullptr);

  bool isSharedLibrary() const { return isSharedLibrary_; }

  /// The constants that code reads from memory.
  llvm::DenseMap<const llvm::Constant *, Symbol *> pool;

private:
  Symbol &makeSymbol(const llvm::GlobalValue &global);

  const bool isSharedLibrary_;
  llvm::BumpPtrAllocator allocator_;
  llvm::DenseMap<const llvm::Value *, Symbol *> symbols_;
  llvm::DenseMap<const Symbol *, Symbol *> localTwins_;
  llvm::StringMap<Symbol *> runtimeSymbols_;
  llvm::DenseMap<const llvm::Comdat *, Group *> groups_;
  std::map<std::tuple<llvm::StringRef, uint64_t, Group *>, Section *> sharedSections_;
};

} // namespace tenon::backend::baseline
