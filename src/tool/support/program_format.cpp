// Whether a file is a finished program, and for which system.
#include "tool/support/program_format.h"

#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/COFF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace tenon::tool {
namespace {

llvm::Expected<ProgramFormat> identifyWindowsProgram(llvm::MemoryBufferRef file) {
  auto image = llvm::object::COFFObjectFile::create(file);
  if (!image)
    return image.takeError();
  const bool is32Bit = (*image)->getMachine() == llvm::COFF::IMAGE_FILE_MACHINE_I386;
  if (!is32Bit && (*image)->getMachine() != llvm::COFF::IMAGE_FILE_MACHINE_AMD64)
    return llvm::createStringError("only x86 and x86-64 Windows programs can be run");
  if (((*image)->getCharacteristics() & llvm::COFF::IMAGE_FILE_DLL) != 0)
    return llvm::createStringError("a DLL cannot be run");
  return is32Bit ? ProgramFormat::Windows32 : ProgramFormat::Windows;
}

bool isForAArch64(llvm::StringRef elf) {
  constexpr size_t machine = offsetof(llvm::ELF::Elf64_Ehdr, e_machine);
  return elf.size() >= sizeof(llvm::ELF::Elf64_Ehdr) &&
         llvm::support::endian::read16le(&elf.bytes_begin()[machine]) == llvm::ELF::EM_AARCH64;
}

} // namespace

llvm::Expected<ProgramFormat> identifyProgram(llvm::StringRef path) {
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!file)
    return llvm::createFileError(path, file.getError());
  switch (llvm::identify_magic((*file)->getBuffer())) {
  case llvm::file_magic::elf_executable:
  case llvm::file_magic::elf_shared_object: // As position-independent programs are.
    return isForAArch64((*file)->getBuffer()) ? ProgramFormat::AArch64 : ProgramFormat::Native;
  case llvm::file_magic::pecoff_executable: {
    llvm::Expected<ProgramFormat> format = identifyWindowsProgram(**file);
    if (!format)
      return llvm::createFileError(path, format.takeError());
    return format;
  }
  default:
    return ProgramFormat::NotAProgram;
  }
}

bool isFinishedProgram(llvm::StringRef path) {
  return llvm::sys::fs::is_regular_file(path) &&
         llvm::expectedToOptional(identifyProgram(path)) != ProgramFormat::NotAProgram;
}

} // namespace tenon::tool
