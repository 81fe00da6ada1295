// A linked program or DLL whose resources are to be read or changed.
//
// Linkers put the resources after all that code refers to, so their section can grow or be added.
// Only discardable sections follow it, which are the base relocations and debug information, and
// those move. Every section may also move within the file, if the headers outgrow their room.
#include "tool/toolset/image_file.h"

#include "tool/support/output_files.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"

namespace tenon::tool {
namespace {

namespace COFF = llvm::COFF;
using llvm::object::coff_section;

constexpr uint32_t manifestType = 24;
constexpr uint32_t usEnglish = 0x409;

/// The sum of the file's 16-bit words, with carries folded in, plus its length.
uint32_t checksumOf(llvm::StringRef bytes) {
  uint32_t sum = 0;
  for (size_t index = 0; index < bytes.size(); ++index) {
    sum += bytes.bytes_begin()[index] << (index % 2 * 8);
    sum = (sum & 0xffff) + (sum >> 16);
  }
  return sum + bytes.size();
}

/// `Header` is the optional header, of 32 or of 64 bits.
template <typename Header> class ImageWriter {
public:
  ImageWriter(const llvm::object::COFFObjectFile &image, const Header &header)
      : image_(image), old_(image.getData()), header_(header) {
    for (const llvm::object::SectionRef &section : image.sections())
      sections_.push_back(*image.getCOFFSection(section));
  }

  llvm::Expected<std::string> write(const ResourceTree &resources) {
    if (llvm::Error error = checkShape())
      return error;
    const size_t place = placeResources();
    const std::string bytes = layOutResources(resources, sections_[place].VirtualAddress);
    if (!llvm::all_of(llvm::drop_begin(sections_, place + 1), isDiscardable))
      return llvm::createStringError("its resources cannot grow, since code or data follows them");
    sections_[place].VirtualSize = bytes.size();
    copyHeaders();
    directory(COFF::RESOURCE_TABLE) = {sections_[place].VirtualAddress,
                                       sections_[place].VirtualSize};
    moveSectionsAfter(place);
    copySections(place, bytes);
    if (header_.CheckSum != 0) {
      inNew(&header_).CheckSum = 0;
      inNew(&header_).CheckSum = checksumOf(new_);
    }
    return std::move(new_);
  }

private:
  static bool isDiscardable(const coff_section &section) {
    return section.Characteristics & COFF::IMAGE_SCN_MEM_DISCARDABLE;
  }

  size_t offsetOf(const void *inOld) const {
    return static_cast<const char *>(inOld) - old_.begin();
  }

  /// The copy of a record of the headers, which keep their offsets.
  template <typename Record> Record &inNew(const Record *inOld) {
    return *reinterpret_cast<Record *>(&new_[offsetOf(inOld)]);
  }

  llvm::object::data_directory &directory(uint32_t index) {
    return inNew(image_.getDataDirectory(index));
  }

  size_t startOfTable() const { return offsetOf(&header_) + image_.getSizeOfOptionalHeader(); }

  uint32_t addressAfter(const coff_section &section) const {
    return llvm::alignTo(section.VirtualAddress + section.VirtualSize, header_.SectionAlignment);
  }

  llvm::Error checkShape() const {
    const auto isCutShort = [&](const coff_section &section) {
      return uint64_t{section.PointerToRawData} + section.SizeOfRawData > old_.size();
    };
    if (sections_.empty() || llvm::any_of(sections_, isCutShort) ||
        header_.NumberOfRvaAndSize <= COFF::DEBUG_DIRECTORY || header_.FileAlignment == 0 ||
        header_.SectionAlignment == 0 ||
        startOfTable() + (sections_.size() + 1) * sizeof(coff_section) >
            sections_[0].VirtualAddress)
      return llvm::createStringError("its headers are damaged, or have no room for resources");
    if (image_.getDataDirectory(COFF::CERTIFICATE_TABLE)->Size != 0)
      return llvm::createStringError("it is signed, and a change would break the signature");
    return llvm::Error::success();
  }

  /// Returns the index of their section, which is added if there is none.
  size_t placeResources() {
    const uint32_t address = image_.getDataDirectory(COFF::RESOURCE_TABLE)->RelativeVirtualAddress;
    for (const auto &[index, section] : llvm::enumerate(sections_))
      if (section.VirtualAddress == address)
        return index;
    size_t place = sections_.size();
    while (place > 1 && isDiscardable(sections_[place - 1]))
      --place;
    coff_section added{};
    llvm::copy(llvm::StringRef(".rsrc"), added.Name);
    added.VirtualAddress = addressAfter(sections_[place - 1]);
    added.Characteristics = COFF::IMAGE_SCN_CNT_INITIALIZED_DATA | COFF::IMAGE_SCN_MEM_READ;
    sections_.insert(sections_.begin() + place, added);
    return place;
  }

  void copyHeaders() {
    new_ = old_.take_front(startOfTable());
    new_.resize(llvm::alignTo(new_.size() + sections_.size() * sizeof(coff_section),
                              header_.FileAlignment));
    inNew(&header_).SizeOfHeaders = new_.size();
    inNew(image_.getCOFFHeader()).NumberOfSections = sections_.size();
  }

  void moveSectionsAfter(size_t place) {
    const uint32_t relocations = directory(COFF::BASE_RELOCATION_TABLE).RelativeVirtualAddress;
    for (size_t index = place + 1; index < sections_.size(); ++index) {
      const uint32_t address = addressAfter(sections_[index - 1]);
      if (sections_[index].VirtualAddress == relocations)
        directory(COFF::BASE_RELOCATION_TABLE).RelativeVirtualAddress = address;
      sections_[index].VirtualAddress = address;
    }
    inNew(&header_).SizeOfImage = addressAfter(sections_.back());
  }

  /// What follows the last section, such as a symbol table, stays at the end.
  void copySections(size_t place, llvm::StringRef resources) {
    const std::vector<coff_section> before = sections_;
    size_t oldEnd = 0;
    for (const auto &[index, section] : llvm::enumerate(sections_)) {
      oldEnd = std::max<size_t>(oldEnd, section.PointerToRawData + section.SizeOfRawData);
      const llvm::StringRef bytes =
          index == place ? resources : old_.substr(section.PointerToRawData, section.SizeOfRawData);
      section.PointerToRawData = bytes.empty() ? 0 : new_.size();
      section.SizeOfRawData = llvm::alignTo(bytes.size(), header_.FileAlignment);
      new_ += bytes;
      new_.resize(llvm::alignTo(new_.size(), header_.FileAlignment));
    }
    const size_t newEnd = new_.size();
    new_ += old_.substr(oldEnd);
    llvm::copy(sections_, reinterpret_cast<coff_section *>(&new_[startOfTable()]));
    inNew(&header_).SizeOfInitializedData +=
        sections_[place].SizeOfRawData - before[place].SizeOfRawData;

    const auto moved = [&](uint32_t offset) -> uint32_t {
      for (const auto &[was, is] : llvm::zip_equal(before, sections_))
        if (offset >= was.PointerToRawData && offset - was.PointerToRawData < was.SizeOfRawData)
          return offset - was.PointerToRawData + is.PointerToRawData;
      return offset < oldEnd ? offset : offset - oldEnd + newEnd;
    };
    auto &symbols = inNew(image_.getCOFFHeader()).PointerToSymbolTable;
    symbols = moved(symbols);
    for (const llvm::object::debug_directory &record : image_.debug_directories())
      if (const size_t offset = moved(offsetOf(&record)); offset + sizeof record <= new_.size())
        reinterpret_cast<llvm::object::debug_directory *>(&new_[offset])->PointerToRawData =
            moved(record.PointerToRawData);
  }

  const llvm::object::COFFObjectFile &image_;
  llvm::StringRef old_;
  const Header &header_;
  std::vector<coff_section> sections_;
  std::string new_;
};

} // namespace

llvm::Expected<ImageFile> ImageFile::open(llvm::StringRef path) {
  auto bytes =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!bytes)
    return llvm::createFileError(path, bytes.getError());
  ImageFile file;
  file.file_ = std::move(*bytes);
  if (llvm::errorToBool(llvm::object::COFFObjectFile::create(*file.file_).moveInto(file.image_)) ||
      (!file.image_->getPE32Header() && !file.image_->getPE32PlusHeader()))
    return llvm::createStringError("'" + path + "' is no program or DLL for Windows");
  if (llvm::Error error = readResources(*file.image_).moveInto(file.resources_))
    return llvm::createFileError(path, std::move(error));
  return file;
}

const std::string *ImageFile::manifest(uint32_t id) const {
  const ResourceTree *node = &resources_;
  for (const uint32_t key : {manifestType, id}) {
    const auto child = node->children.find(key);
    if (child == node->children.end())
      return nullptr;
    node = &child->second;
  }
  for (const auto &[language, resource] : node->children)
    if (resource.contents)
      return &*resource.contents;
  return nullptr;
}

llvm::Error ImageFile::saveWithManifest(uint32_t id, std::string manifest) {
  ResourceTree &languages = resources_.children[manifestType].children[id];
  languages = {};
  languages.children[usEnglish].contents = std::move(manifest);
  const llvm::StringRef path = file_->getBufferIdentifier();
  llvm::Expected<std::string> bytes =
      image_->getPE32Header()
          ? ImageWriter(*image_, *image_->getPE32Header()).write(resources_)
          : ImageWriter(*image_, *image_->getPE32PlusHeader()).write(resources_);
  if (!bytes)
    return llvm::createFileError(path, bytes.takeError());
  const llvm::ErrorOr<llvm::sys::fs::perms> permissions = llvm::sys::fs::getPermissions(path);
  if (llvm::Error error = writeWholeFile(path, *bytes))
    return error;
  if (permissions)
    (void)llvm::sys::fs::setPermissions(path, *permissions);
  return llvm::Error::success();
}

} // namespace tenon::tool
