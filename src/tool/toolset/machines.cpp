// The processor that a flag names, or that a linker's input is for.
#include "tool/toolset/machines.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/COFFImportFile.h"
#include "llvm/Object/WindowsMachineFlag.h"

namespace tenon::tool {
namespace {

Machine machineOfLibrary(llvm::MemoryBufferRef file) {
  const auto library = llvm::expectedToOptional(llvm::object::Archive::create(file));
  if (!library)
    return anyMachine;
  Machine machine = anyMachine;
  llvm::Error damage = llvm::Error::success();
  for (const llvm::object::Archive::Child &member : (*library)->children(damage)) {
    if (const auto bytes = llvm::expectedToOptional(member.getMemoryBufferRef()))
      machine = machineOf(*bytes);
    if (machine != anyMachine)
      break;
  }
  llvm::consumeError(std::move(damage));
  return machine;
}

Machine machineOfBitcode(llvm::MemoryBufferRef file) {
  const llvm::Triple triple(
      llvm::expectedToOptional(llvm::getBitcodeTargetTriple(file)).value_or(""));
  if (!triple.isX86())
    return anyMachine;
  return triple.isArch32Bit() ? x86Machine : x64Machine;
}

} // namespace

llvm::Expected<Machine> machineNamed(llvm::StringRef name) {
  const Machine machine = llvm::getMachineType(name);
  if (machine != x86Machine && machine != x64Machine)
    return llvm::createStringError("unsupported machine '" + name + "': Tenon has X64 and X86");
  return machine;
}

Machine machineOf(llvm::MemoryBufferRef file) {
  switch (llvm::identify_magic(file.getBuffer())) {
  case llvm::file_magic::archive:
    return machineOfLibrary(file);
  case llvm::file_magic::bitcode:
    return machineOfBitcode(file);
  case llvm::file_magic::coff_import_library:
    return file.getBufferSize() < sizeof(llvm::object::coff_import_header)
               ? anyMachine
               : Machine(llvm::object::COFFImportFile(file).getMachine());
  case llvm::file_magic::coff_object: {
    const auto object = llvm::expectedToOptional(llvm::object::COFFObjectFile::create(file));
    return object ? Machine((*object)->getMachine()) : anyMachine;
  }
  default:
    return anyMachine;
  }
}

} // namespace tenon::tool
