// Reads the command line of `tenon run`.
#include "tool/run/request.h"

#include "tool/driver/command_line.h"
#include "tool/objc/defaults.h"

#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/COFF.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

namespace options = clang::options;
namespace types = clang::driver::types;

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

/// Anything but C and assembly, objects included, may need the C++ library.
bool needsCxxDriver(const DriverInput &input) {
  return input.type == types::TY_INVALID || input.type == types::TY_Object ||
         types::isCXX(input.type);
}

std::vector<std::string> buildCommandFor(const llvm::opt::ArgList &flags,
                                         llvm::ArrayRef<const char *> words) {
  const std::vector<DriverInput> inputs = inputsOf(flags);
  const bool isCxx = llvm::any_of(inputs, needsCxxDriver);
  std::vector<std::string> command{isCxx ? "c++" : "cc"};
  command.insert(command.end(), words.begin(), words.end());
  if (!isCxx)
    return command;
  // The C++ driver would take C sources for C++.
  for (const DriverInput &input : llvm::reverse(inputs)) {
    if (input.isForced || input.type != types::TY_C)
      continue;
    auto place = command.insert(command.begin() + 1 + input.index, "-xc");
    if (&input != &inputs.back())
      command.insert(place + 2, "-xnone");
  }
  return command;
}

llvm::Expected<RunRequest> readFlagsAndFiles(llvm::ArrayRef<const char *> words) {
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  llvm::opt::InputArgList flags = clang::getDriverOptTable().ParseArgs(
      words, missingIndex, missingCount, llvm::opt::Visibility(options::ClangOption));
  if (missingCount != 0)
    return llvm::createStringError(llvm::Twine("'") + words[missingIndex] + "' needs a value");
  if (const llvm::opt::Arg *flag =
          flags.getLastArg(options::OPT_o, options::OPT_Action_Group, options::OPT_shared,
                           options::OPT_M, options::OPT_MM, options::OPT__HASH_HASH_HASH))
    return llvm::createStringError("'" + flag->getSpelling() + "' cannot be used with 'tenon run'");
  std::vector<std::string> inputs = flags.getAllArgValues(options::OPT_INPUT);
  if (inputs.empty())
    return llvm::createStringError("nothing to run; see 'tenon run --help'");

  RunRequest request;
  const std::string &first = inputs.front();
  llvm::Expected<ProgramFormat> format =
      llvm::sys::fs::is_regular_file(first) ? identifyProgram(first) : ProgramFormat::NotAProgram;
  if (!format)
    return format.takeError();
  if (*format == ProgramFormat::NotAProgram) {
    request.build = buildCommandFor(flags, words);
    if (llvm::Error error = addRuntimeFlags(flags, request.build))
      return error;
    request.stem = llvm::sys::path::stem(first).str();
  } else if (words.size() == 1) {
    request.program = first;
  } else {
    return llvm::createStringError("'" + first + "' is a finished program: it takes no flags, " +
                                   "and its arguments go after '--'");
  }
  return request;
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

llvm::Expected<RunRequest> readRunRequest(llvm::ArrayRef<const char *> arguments) {
  llvm::ArrayRef<const char *> ours =
      arguments.take_until([](llvm::StringRef word) { return word == "--"; });
  llvm::Expected<RunRequest> request = readFlagsAndFiles(ours);
  if (request && ours.size() < arguments.size())
    request->programArguments.assign(arguments.begin() + ours.size() + 1, arguments.end());
  return request;
}

} // namespace tenon::tool
