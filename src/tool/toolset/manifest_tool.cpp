// `tenon mt`: merges and embeds manifests, with mt.exe's flags.
#include "tool/toolset/manifest_tool.h"

#include "tool/command/help.h"
#include "tool/command/microsoft_words.h"
#include "tool/support/file_roles.h"
#include "tool/support/message.h"
#include "tool/support/output_files.h"
#include "tool/support/scratch_files.h"
#include "tool/toolset/image_file.h"
#include "tool/toolset/manifest_merger.h"

#include <cstdlib>

namespace tenon::tool {
namespace {

/// mt.exe's status is wider than Linux allows. This is what CMake expects in its place.
constexpr int updatedStatus = 0xbb;

struct ManifestPlace {
  ImageFile image;
  uint32_t id = 1;
};

/// `value` is IMAGE, IMAGE;ID or IMAGE;#ID.
llvm::Expected<ManifestPlace> openManifestPlace(llvm::StringRef value) {
  auto [path, number] = value.rsplit(';');
  uint16_t id = 1;
  if (number.consume_front("#"); !number.empty() && number.getAsInteger(10, id))
    return llvm::createStringError("'" + number + "' is not the number of a resource");
  llvm::Expected<ImageFile> image = ImageFile::open(withForwardSlashes(path));
  if (!image)
    return image.takeError();
  return ManifestPlace{.image = std::move(*image), .id = id};
}

llvm::Expected<std::string> mergeInputsOf(const CommandLine &line) {
  std::string merged;
  if (const Setting *from = line.last({OptionId::InputResource, OptionId::UpdateResource})) {
    const llvm::StringRef value = line.value(from->id);
    llvm::Expected<ManifestPlace> place = openManifestPlace(value);
    if (!place)
      return place.takeError();
    const std::string *embedded = place->image.manifest(place->id);
    if (!embedded)
      return llvm::createStringError("'" + value + "' has no such manifest");
    merged = *embedded;
    if (!line.last({OptionId::OutputResource, OptionId::UpdateResource}))
      noteInput(value.rsplit(';').first);
  }
  for (const std::string &name : line.operands) {
    llvm::Expected<std::string> text = readWholeFile(withForwardSlashes(name));
    if (!text)
      return text;
    if (llvm::Error error = mergeManifest(merged, *text))
      return llvm::createFileError(name, std::move(error));
  }
  if (merged.empty())
    return llvm::createStringError(withPointerToHelp(*line.subcommand, "no manifest to read"));
  return merged;
}

llvm::Expected<int> runManifestTool(const CommandLine &line) {
  const Setting *into = line.last({OptionId::OutputResource, OptionId::UpdateResource});
  if (!into && !line.has(OptionId::Output))
    return llvm::createStringError(
        withPointerToHelp(*line.subcommand, "give /out or /outputresource"));
  llvm::Expected<std::string> merged = mergeInputsOf(line);
  if (!merged)
    return merged.takeError();
  if (into) {
    llvm::Expected<ManifestPlace> place = openManifestPlace(line.value(into->id));
    if (llvm::Error error =
            place ? place->image.saveWithManifest(place->id, *merged) : place.takeError())
      return error;
  }
  const std::string output = withForwardSlashes(line.value(OptionId::Output));
  const bool notifies = line.has(OptionId::NotifyUpdate);
  if (output.empty() || (notifies && llvm::expectedToOptional(readWholeFile(output)) == *merged))
    return EXIT_SUCCESS;
  if (llvm::Error error = writeWholeFile(output, *merged))
    return error;
  return notifies ? updatedStatus : EXIT_SUCCESS;
}

} // namespace

int manifestToolMain(const CommandLine &line) {
  llvm::Expected<int> status = runManifestTool(line);
  return status ? *status : reportError(llvm::toString(status.takeError()));
}

} // namespace tenon::tool
