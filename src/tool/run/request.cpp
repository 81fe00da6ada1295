// What `tenon run` is to build and run.
#include "tool/run/request.h"

#include "tool/run/own_linker.h"
#include "tool/run/runtimes.h"

#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/COFF.h"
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

llvm::Expected<std::vector<std::string>> buildCommandFor(const CommandLine &line) {
  DriverLine build(line);
  const std::vector<DriverInput> inputs = inputsOf(line.flags);
  const bool isCxx = llvm::any_of(inputs, needsCxxDriver);
  // The C++ driver would take C sources for C++.
  for (const DriverInput &input : inputs) {
    if (!isCxx || input.isForced || input.type != types::TY_C)
      continue;
    const std::array words{"-xc", input.flag->getValue(), "-xnone"};
    build.replace(*input.flag, llvm::ArrayRef(words).drop_back(&input == &inputs.back()));
  }
  if (llvm::Error error = addRuntimeFlags(line, build))
    return error;
  chooseOwnLinker(line, build);
  // The cache comes first, so that the user may overrule it.
  const Subcommand &compiler = subcommandFor(Action::Compile);
  build.prepend({build.save(compiler.wordFor(OptionId::HeaderCache))});
  for (const Setting &setting : line.settings)
    build.append({build.save(compiler.wordFor(setting.id, setting.value))});
  const llvm::opt::ArgStringList words = build.wordsFor(isCxx ? "c++" : "cc");
  return std::vector<std::string>(words.begin(), words.end());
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

llvm::Expected<RunRequest> readRunRequest(const CommandLine &line) {
  if (llvm::Error error = line.checkFinished())
    return error;
  if (const llvm::opt::Arg *flag =
          line.flags.getLastArg(options::OPT_o, options::OPT_Action_Group, options::OPT_shared,
                                options::OPT_M, options::OPT_MM, options::OPT__HASH_HASH_HASH))
    return llvm::createStringError("'" + flag->getSpelling() + "' cannot be used with 'tenon run'");
  std::vector<std::string> inputs = line.flags.getAllArgValues(options::OPT_INPUT);
  if (inputs.empty())
    return llvm::createStringError("nothing to run; see 'tenon run --help'");

  RunRequest request;
  request.programArguments.assign(line.otherCommand.begin(), line.otherCommand.end());
  const std::string &first = inputs.front();
  llvm::Expected<ProgramFormat> format =
      llvm::sys::fs::is_regular_file(first) ? identifyProgram(first) : ProgramFormat::NotAProgram;
  if (!format)
    return format.takeError();
  if (*format == ProgramFormat::NotAProgram) {
    if (llvm::Error error = buildCommandFor(line).moveInto(request.build))
      return error;
    request.stem = llvm::sys::path::stem(first).str();
  } else if (line.clangWords.size() == 1 && line.settings.empty()) {
    request.program = first;
  } else {
    return llvm::createStringError("'" + first + "' is a finished program: it takes no flags, " +
                                   "and its arguments go after '--'");
  }
  return request;
}

} // namespace tenon::tool
