// The resources of a program or a DLL, and their form as a section.
//
// A directory is a header and a row for each child. A row holds a number or the offset of a name,
// and the offset of a directory or of a record that gives a resource's address and size. The top
// bit of each tells which. Offsets count from the start of the section.
#include "tool/toolset/resource_tree.h"

#include "llvm/Support/Endian.h"

namespace tenon::tool {
namespace {

namespace object = llvm::object;

constexpr uint32_t topBit = 1U << 31;
constexpr int resourceLevels = 3;

llvm::Error readDirectory(object::ResourceSectionRef &section,
                          llvm::Expected<const object::coff_resource_dir_table &> table, int level,
                          ResourceTree &directory);

llvm::Error readChild(object::ResourceSectionRef &section,
                      const object::coff_resource_dir_entry &row, int level, ResourceTree &child) {
  if (row.Offset.isSubDir())
    return readDirectory(section, section.getEntrySubDir(row), level + 1, child);
  llvm::Expected<const object::coff_resource_data_entry &> record = section.getEntryData(row);
  if (!record)
    return record.takeError();
  llvm::Expected<llvm::StringRef> contents = section.getContents(*record);
  if (!contents)
    return contents.takeError();
  child.contents = contents->str();
  child.codePage = record->Codepage;
  return llvm::Error::success();
}

llvm::Error readDirectory(object::ResourceSectionRef &section,
                          llvm::Expected<const object::coff_resource_dir_table &> table, int level,
                          ResourceTree &directory) {
  if (!table)
    return table.takeError();
  if (level == resourceLevels)
    return llvm::createStringError("its resources nest too deeply");
  for (int index = 0; index < table->NumberOfNameEntries + table->NumberOfIDEntries; ++index) {
    llvm::Expected<const object::coff_resource_dir_entry &> row =
        section.getTableEntry(*table, index);
    if (!row)
      return row.takeError();
    ResourceKey key = row->Identifier.ID.value();
    if (index < table->NumberOfNameEntries) {
      llvm::Expected<llvm::ArrayRef<llvm::UTF16>> name = section.getEntryNameString(*row);
      if (!name)
        return name.takeError();
      key = std::u16string(name->begin(), name->end());
    }
    if (llvm::Error error = readChild(section, *row, level, directory.children[key]))
      return error;
  }
  return llvm::Error::success();
}

class ResourceWriter {
public:
  explicit ResourceWriter(uint32_t start) : start_(start) {}

  /// Returns what the row of its parent holds.
  uint32_t add(const ResourceTree &node) {
    if (node.contents)
      return addResource(*node.contents, node.codePage);
    const uint32_t header = reserve(sizeof(object::coff_resource_dir_table) +
                                    node.children.size() * sizeof(object::coff_resource_dir_entry));
    uint32_t row = header + sizeof(object::coff_resource_dir_table);
    for (const auto &[key, child] : node.children) {
      const auto *name = std::get_if<std::u16string>(&key);
      const uint32_t identifier = name ? addName(*name) : std::get<uint32_t>(key);
      const uint32_t target = add(child);
      at<object::coff_resource_dir_entry>(row).Identifier.ID = identifier;
      at<object::coff_resource_dir_entry>(row).Offset.SubdirOffset = target;
      auto &table = at<object::coff_resource_dir_table>(header);
      (name ? table.NumberOfNameEntries : table.NumberOfIDEntries) += 1;
      row += sizeof(object::coff_resource_dir_entry);
    }
    return header | topBit;
  }

  std::string takeBytes() { return std::move(bytes_); }

private:
  /// The reference lasts until more is reserved.
  template <typename Record> Record &at(uint32_t offset) {
    return *reinterpret_cast<Record *>(&bytes_[offset]);
  }

  uint32_t reserve(size_t size) {
    const uint32_t offset = llvm::alignTo(bytes_.size(), 8);
    bytes_.resize(offset + size);
    return offset;
  }

  uint32_t addName(const std::u16string &name) {
    const uint32_t offset = reserve(2 * (1 + name.size()));
    uint32_t next = offset;
    for (const char16_t unit : char16_t(name.size()) + name) {
      at<llvm::support::ulittle16_t>(next) = unit;
      next += 2;
    }
    return offset | topBit;
  }

  uint32_t addResource(const std::string &contents, uint32_t codePage) {
    const uint32_t offset = reserve(sizeof(object::coff_resource_data_entry));
    auto &record = at<object::coff_resource_data_entry>(offset);
    record.DataRVA = start_ + bytes_.size();
    record.DataSize = contents.size();
    record.Codepage = codePage;
    bytes_ += contents;
    return offset;
  }

  uint32_t start_;
  std::string bytes_;
};

} // namespace

llvm::Expected<ResourceTree> readResources(const object::COFFObjectFile &image) {
  ResourceTree root;
  const object::data_directory *place = image.getDataDirectory(llvm::COFF::RESOURCE_TABLE);
  if (!place || place->RelativeVirtualAddress == 0)
    return root;
  object::ResourceSectionRef section;
  if (llvm::Error error = section.load(&image))
    return error;
  if (llvm::Error error = readDirectory(section, section.getBaseTable(), 0, root))
    return error;
  return root;
}

std::string layOutResources(const ResourceTree &root, uint32_t start) {
  ResourceWriter writer(start);
  writer.add(root);
  return writer.takeBytes();
}

} // namespace tenon::tool
