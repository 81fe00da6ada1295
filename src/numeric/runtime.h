// A module's ties to the runtime: its table of sites, and the functions that it calls.
#pragma once

#include "numeric/interface.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/IRBuilder.h"

#include <map>

namespace tenon::numeric {

class Runtime {
public:
  explicit Runtime(llvm::Module &module);

  /// The index among this module's sites of `operation` at the place of `instruction`.
  uint32_t addSite(const llvm::Instruction &instruction, llvm::StringRef operation);
  /// The number that the runtime gave to this module's first site.
  llvm::Value *loadFirstSite(llvm::IRBuilderBase &builder) const;

  /// Calls __tenon_numeric_NAME, which returns nothing.
  llvm::CallInst *call(llvm::IRBuilderBase &builder, llvm::StringRef name,
                       llvm::ArrayRef<llvm::Value *> arguments) const;

  /// Adds the constructor that starts the runtime and hands it the sites.
  void finish();

private:
  uint32_t intern(llvm::StringRef text);

  llvm::Module &module_;
  llvm::GlobalVariable *firstSite_;
  std::string text_;
  llvm::StringMap<uint32_t> textOffsets_;
  std::vector<uint32_t> siteWords_;
  std::map<std::array<uint32_t, 4>, uint32_t> siteIndices_;
};

} // namespace tenon::numeric
