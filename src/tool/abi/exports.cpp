// Reads the symbols that a shared library or a DLL exports.
#include "tool/abi/exports.h"

#include "tool/support/file_roles.h"

#include "llvm/Object/COFF.h"
#include "llvm/Object/ELFObjectFile.h"

namespace tenon::tool {
namespace {

llvm::Error addElfExports(const llvm::object::ELFObjectFileBase &file,
                          std::vector<std::string> &exports) {
  using llvm::object::SymbolRef;
  llvm::Expected<std::vector<llvm::object::VersionEntry>> versions = file.readDynsymVersions();
  if (!versions)
    return versions.takeError();
  size_t next = 0;
  for (const llvm::object::ELFSymbolRef symbol : file.getDynamicSymbolIterators()) {
    const size_t index = next++;
    uint32_t flags = 0;
    llvm::StringRef name;
    if (llvm::Error error = symbol.getFlags().moveInto(flags))
      return error;
    if ((flags & SymbolRef::SF_Undefined) || !(flags & SymbolRef::SF_Exported))
      continue;
    if (llvm::Error error = symbol.getName().moveInto(name))
      return error;
    const llvm::object::VersionEntry version =
        index < versions->size() ? (*versions)[index] : llvm::object::VersionEntry();
    if (!version.Name.empty())
      exports.push_back((name + "@" + version.Name).str());
    if (version.IsVerDef)
      exports.push_back((name + "@@" + version.Name).str());
    if (!version.Name.empty() && !version.IsVerDef)
      continue;
    exports.push_back(name.str());
    if (symbol.getELFType() == llvm::ELF::STT_OBJECT)
      exports.push_back((name + ":" + llvm::Twine(symbol.getSize())).str());
  }
  return llvm::Error::success();
}

llvm::Error addDllExports(const llvm::object::COFFObjectFile &file,
                          std::vector<std::string> &exports) {
  // The entries' own way to find a name searches the whole table each time.
  const llvm::object::export_directory_table_entry *table = file.getExportTable();
  if (!table || table->NumberOfNamePointers == 0)
    return llvm::Error::success();
  llvm::ArrayRef<uint8_t> pointers;
  if (llvm::Error error = file.getRvaAndSizeAsBytes(
          table->NamePointerRVA,
          std::min<uint32_t>(table->NumberOfNamePointers, UINT32_MAX / 4) * 4, pointers))
    return error;
  const llvm::StringRef data = file.getData();
  if (pointers.end() > data.bytes_end())
    return llvm::createStringError("its table of exports is cut short");
  for (; !pointers.empty(); pointers = pointers.drop_front(4)) {
    uintptr_t name = 0;
    if (llvm::Error error = file.getRvaPtr(llvm::support::endian::read32le(pointers.data()), name))
      return error;
    exports.push_back(
        data.substr(name - reinterpret_cast<uintptr_t>(data.data())).split('\0').first.str());
  }
  return llvm::Error::success();
}

llvm::Expected<BuiltLibrary> parseBuiltLibrary(llvm::MemoryBufferRef bytes) {
  const llvm::file_magic magic = llvm::identify_magic(bytes.getBuffer());
  if (magic != llvm::file_magic::elf_shared_object && magic != llvm::file_magic::pecoff_executable)
    return llvm::createStringError("it is neither a shared library nor a DLL");
  auto file = llvm::object::ObjectFile::createObjectFile(bytes);
  if (!file)
    return file.takeError();
  BuiltLibrary library{
      bytes.getBufferIdentifier().str(), (*file)->getArch(), (*file)->isCOFF(), {}};
  if (llvm::Error error =
          library.isDll
              ? addDllExports(llvm::cast<llvm::object::COFFObjectFile>(**file), library.exports)
              : addElfExports(llvm::cast<llvm::object::ELFObjectFileBase>(**file), library.exports))
    return error;
  return library;
}

} // namespace

bool BuiltLibrary::isFor(llvm::StringRef target) const {
  const llvm::Triple triple(target);
  return triple.getArch() == architecture && triple.isOSWindows() == isDll;
}

llvm::Expected<BuiltLibrary> readBuiltLibrary(llvm::StringRef path) {
  const auto file = notingInputs()->getBufferForFile(path, /*FileSize=*/-1,
                                                     /*RequiresNullTerminator=*/false);
  if (!file)
    return llvm::createFileError(path, file.getError());
  llvm::Expected<BuiltLibrary> library = parseBuiltLibrary({(*file)->getBuffer(), path});
  if (!library)
    return llvm::createFileError(path, library.takeError());
  return library;
}

} // namespace tenon::tool
