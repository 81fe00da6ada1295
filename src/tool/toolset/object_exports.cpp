// What an object says of the exports of the DLL that it will be part of.
#include "tool/toolset/object_exports.h"

#include "tool/toolset/link_words.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/COFF.h"
#include "llvm/Support/CommandLine.h"

namespace tenon::tool {
namespace {

using Exports = std::vector<llvm::object::COFFShortExport>;

/// `_F` in a file of exports stands for `_F@4` or `@F@4`, which the DLL then exports as `F`.
void decorateExports(const llvm::object::COFFObjectFile &object, Exports &exports) {
  llvm::StringMap<llvm::StringRef> decorated;
  for (const llvm::object::SymbolRef &symbol : object.symbols()) {
    const llvm::object::COFFSymbolRef entry = object.getCOFFSymbol(symbol);
    const llvm::StringRef name = llvm::expectedToOptional(symbol.getName()).value_or("");
    if (entry.isExternal() && !entry.isUndefined() && !name.starts_with("?") &&
        name.substr(1).contains('@'))
      decorated[("_" + name.substr(1).split('@').first).str()] = name;
  }
  for (llvm::object::COFFShortExport &each : exports)
    if (const auto found = decorated.find(each.Name); found != decorated.end())
      each.SymbolName = found->second;
}

void addDirectedExports(llvm::StringRef directives, Exports &exports) {
  llvm::BumpPtrAllocator storage;
  llvm::StringSaver saver(storage);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeWindowsCommandLine(directives, saver, words);
  for (const llvm::StringRef word : words) {
    const auto [names, kind] = valueOfLinkFlag(word, "export").value_or("").split(',');
    const llvm::StringRef name = names.split('=').first;
    const auto isKnown = [&](const llvm::object::COFFShortExport &each) {
      return each.Name == name;
    };
    if (name.empty() || llvm::any_of(exports, isKnown))
      continue;
    llvm::object::COFFShortExport &added = exports.emplace_back();
    added.Name = name;
    added.Data = kind.contains_insensitive("data");
    added.Private = kind.contains_insensitive("private");
  }
}

} // namespace

llvm::Error addExportsOfObject(llvm::MemoryBufferRef bytes, Exports &exports) {
  if (llvm::identify_magic(bytes.getBuffer()) != llvm::file_magic::coff_object)
    return llvm::Error::success();
  auto object = llvm::object::COFFObjectFile::create(bytes);
  if (!object)
    return llvm::createFileError(bytes.getBufferIdentifier(), object.takeError());
  if ((*object)->getMachine() == llvm::COFF::IMAGE_FILE_MACHINE_I386)
    decorateExports(**object, exports);
  for (const llvm::object::SectionRef &section : (*object)->sections())
    if (llvm::expectedToOptional(section.getName()) == ".drectve")
      addDirectedExports(llvm::expectedToOptional(section.getContents()).value_or(""), exports);
  return llvm::Error::success();
}

} // namespace tenon::tool
