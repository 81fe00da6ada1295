// Turns assembly source into an object file.
#include "backend/assembler.h"

#include "backend/target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace tenon::backend {
namespace {

/// The target's tables, which the context, the streamer and the parser all refer to.
struct InstructionSet {
  InstructionSet(const llvm::Target &target, const Machine &machine,
                 const llvm::MCTargetOptions &options)
      : registers(target.createMCRegInfo(machine.triple)),
        syntax(target.createMCAsmInfo(*registers, machine.triple, options)),
        instructions(target.createMCInstrInfo()),
        subtarget(target.createMCSubtargetInfo(machine.triple, machine.cpu,
                                               llvm::join(machine.features, ","))) {}

  std::unique_ptr<llvm::MCRegisterInfo> registers;
  std::unique_ptr<llvm::MCAsmInfo> syntax;
  std::unique_ptr<llvm::MCInstrInfo> instructions;
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget;
};

void describeSource(llvm::MCContext &context, const AssemblerOptions &options,
                    const llvm::MemoryBuffer &source) {
  context.setGenDwarfForAssembly(options.debugInfo);
  context.setDwarfVersion(options.mc.DwarfVersion);
  context.setDwarfFormat(options.mc.Dwarf64 ? llvm::dwarf::DWARF64 : llvm::dwarf::DWARF32);
  context.setDwarfDebugProducer(options.producer);
  context.setDwarfDebugFlags(options.recordedFlags);
  context.setCompilationDir(options.compilationDirectory);
  if (!options.mainFileName.empty())
    context.setMainFileName(options.mainFileName);
  for (const auto &[from, to] : options.debugPrefixMap)
    context.addDebugPrefixMapEntry(from, to);
  if (options.debugInfo)
    context.setGenDwarfRootFile(source.getBufferIdentifier(), source.getBuffer());
}

std::unique_ptr<llvm::MCStreamer> createObjectStreamer(const llvm::Target &target,
                                                       const InstructionSet &set,
                                                       llvm::MCContext &context,
                                                       llvm::raw_pwrite_stream &object,
                                                       llvm::raw_pwrite_stream *splitDwarf) {
  std::unique_ptr<llvm::MCAsmBackend> fixups(
      target.createMCAsmBackend(*set.subtarget, *set.registers, *context.getTargetOptions()));
  std::unique_ptr<llvm::MCObjectWriter> writer =
      splitDwarf ? fixups->createDwoObjectWriter(object, *splitDwarf)
                 : fixups->createObjectWriter(object);
  std::unique_ptr<llvm::MCCodeEmitter> encoder(
      target.createMCCodeEmitter(*set.instructions, context));
  return std::unique_ptr<llvm::MCStreamer>(
      target.createMCObjectStreamer(context.getTargetTriple(), context, std::move(fixups),
                                    std::move(writer), std::move(encoder), *set.subtarget));
}

} // namespace

llvm::Expected<bool> assemble(std::unique_ptr<llvm::MemoryBuffer> source,
                              const AssemblerOptions &options, llvm::raw_pwrite_stream &object,
                              llvm::raw_pwrite_stream *splitDwarf) {
  llvm::Expected<const llvm::Target &> target = findTarget(options.machine.triple);
  if (!target)
    return target.takeError();
  InstructionSet set(*target, options.machine, options.mc);

  llvm::SourceMgr sources(options.files);
  sources.setIncludeDirs(options.mc.IASSearchPaths);
  unsigned mainFile = sources.AddNewSourceBuffer(std::move(source), llvm::SMLoc());
  llvm::MCContext context(options.machine.triple, set.syntax.get(), set.registers.get(),
                          set.subtarget.get(), &sources, &options.mc);
  std::unique_ptr<llvm::MCObjectFileInfo> sections(
      target->createMCObjectFileInfo(context, options.positionIndependent));
  context.setObjectFileInfo(sections.get());
  describeSource(context, options, *sources.getMemoryBuffer(mainFile));

  std::unique_ptr<llvm::MCStreamer> streamer =
      createObjectStreamer(*target, set, context, object, splitDwarf);
  streamer->initSections(options.mc.MCNoExecStack, *set.subtarget);
  for (const auto &[name, value] : options.symbols)
    context.setSymbolValue(*streamer, name, value);

  std::unique_ptr<llvm::MCAsmParser> parser(
      llvm::createMCAsmParser(sources, context, *streamer, *set.syntax));
  std::unique_ptr<llvm::MCTargetAsmParser> instructionParser(
      target->createMCAsmParser(*set.subtarget, *parser, *set.instructions, options.mc));
  parser->setTargetParser(*instructionParser);
  return !parser->Run(/*NoInitialTextSection=*/false);
}

} // namespace tenon::backend
