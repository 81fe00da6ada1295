// One module's share of a ThinLTO link whose parts the build system runs itself.
#include "backend/distributed_lto.h"

#include "backend/target.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/LTO/LTOBackend.h"
#include "llvm/Support/Caching.h"

namespace tenon::backend {
namespace {

llvm::lto::Config linkConfigFor(const Options &options, const Output &output) {
  llvm::lto::Config config;
  config.CPU = options.machine.cpu;
  config.MAttrs = options.machine.features;
  config.Options = options.target;
  config.RelocModel = options.relocationModel;
  config.CodeModel = options.codeModel;
  config.OptLevel = options.level.getSpeedupLevel();
  config.CGOptLevel = llvm::CodeGenOpt::getLevel(static_cast<int>(config.OptLevel))
                          .value_or(llvm::CodeGenOptLevel::Default);
  config.PTO = pipelineTuningFor(options);
  config.DisableVerify = !options.verify;
  config.CGFileType = output.kind == OutputKind::Assembly ? llvm::CodeGenFileType::AssemblyFile
                                                          : llvm::CodeGenFileType::ObjectFile;
  return config;
}

void removeContents(llvm::Module &module) {
  llvm::StripDebugInfo(module);
  module.setModuleInlineAsm("");
  module.dropAllReferences();
  for (llvm::GlobalValue *global :
       llvm::to_vector(llvm::make_pointer_range(module.global_values()))) {
    global->removeDeadConstantUsers();
    global->replaceAllUsesWith(llvm::PoisonValue::get(global->getType()));
    global->eraseFromParent();
  }
}

} // namespace

llvm::Expected<bool> compileForThinLink(llvm::Module &module, const Options &options,
                                        const Output &output) {
  if (output.splitDwarf ||
      (output.kind != OutputKind::Object && output.kind != OutputKind::Assembly))
    return llvm::createStringError(
        "-fthinlto-index makes only objects and assembly, without split DWARF");
  llvm::Expected<std::unique_ptr<llvm::ModuleSummaryIndex>> index =
      llvm::getModuleSummaryIndexForFile(options.thinLtoIndex,
                                         /*IgnoreEmptyThinLTOIndexFile=*/true);
  if (!index)
    return llvm::createFileError(options.thinLtoIndex, index.takeError());
  if (!*index)
    return false;
  if ((*index)->skipModuleByDistributedBackend()) {
    removeContents(module);
    return false;
  }
  if (!(*index)->modulePaths().contains(module.getModuleIdentifier()))
    return llvm::createStringError("the index '" + options.thinLtoIndex +
                                   "' has no module named '" + module.getModuleIdentifier() + "'");

  llvm::DenseMap<llvm::StringRef, llvm::GVSummaryMapTy> definitions;
  (*index)->collectDefinedGVSummariesPerModule(definitions);
  llvm::FunctionImporter::ImportIDTable names;
  llvm::FunctionImporter::ImportMapTy imports(names);
  if (!llvm::lto::initImportList(module, **index, imports))
    return llvm::createStringError("the index '" + options.thinLtoIndex + "' is damaged");
  // LLVM wants a stream that it can own.
  llvm::SmallString<0> code;
  const auto openStream = [&](size_t, const llvm::Twine &) {
    return std::make_unique<llvm::CachedFileStream>(
        std::make_unique<llvm::raw_svector_ostream>(code));
  };
  if (llvm::Error error = llvm::lto::thinBackend(
          linkConfigFor(options, output), /*Task=*/0, openStream, module, **index, imports,
          definitions[module.getModuleIdentifier()], /*ModuleMap=*/nullptr, /*CodeGenOnly=*/false))
    return error;
  output.stream << code;
  return true;
}

} // namespace tenon::backend
