// Turns the libraries of a GNU toolchain for Windows into Microsoft's kind, for the sysroot.
//
//   convert-libraries DIRECTORY LIBRARY... [--without=LIBRARY]...
//
// GNU's import is a whole object, which the linker can neither delay nor accept in an image with
// safe exception handlers. Each becomes a short import. Other objects are kept, and marked as safe,
// since GCC's code registers no handlers. `libName.a` becomes DIRECTORY/name.lib.
#include "llvm/ADT/StringSet.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Object/COFF.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

#include <deque>

namespace tenon::converter {
namespace {

namespace coff = llvm::COFF;
using llvm::StringRef;
using llvm::object::Archive;
using llvm::object::COFFObjectFile;

llvm::ExitOnError orExit("convert-libraries: ");

template <typename Record> StringRef bytesOf(const Record &record) {
  return {reinterpret_cast<const char *>(&record), sizeof record};
}

StringRef untilNull(StringRef text) {
  return text.take_front(text.find('\0'));
}

/// What matters of one member. In GNU's form an import refers to its DLL's head, which refers to
/// a tail, which holds the DLL's name.
struct Member {
  explicit Member(llvm::MemoryBufferRef buffer) : object(orExit(COFFObjectFile::create(buffer))) {
    for (const llvm::object::SectionRef &section : object->sections())
      if (const StringRef name = orExit(section.getName()); name.starts_with(".idata$"))
        importData[name.back()] = orExit(section.getContents());
    for (const llvm::object::SymbolRef &each : object->symbols()) {
      const llvm::object::COFFSymbolRef symbol = object->getCOFFSymbol(each);
      const StringRef name = orExit(each.getName());
      isMarked |= name == "@feat.00";
      if (symbol.isUndefined())
        referred = name;
      else if (symbol.isExternal())
        defined.push_back(name);
    }
  }

  /// The name of the symbol that it imports, or nothing.
  StringRef imported() const {
    for (StringRef name : defined)
      if (!importData.empty() && name.consume_front("__imp_"))
        return name;
    return {};
  }

  std::unique_ptr<COFFObjectFile> object;
  /// By the digit that ends the section's name.
  llvm::SmallDenseMap<char, StringRef> importData;
  llvm::SmallVector<StringRef, 2> defined;
  StringRef referred;
  bool isMarked = false;
};

std::string shortImport(const Member &member, StringRef dll) {
  // The first holds a hint and the exported name. Without one, the second starts with an ordinal.
  const StringRef hintAndName = member.importData.lookup('6');
  const StringRef numbered = hintAndName.empty() ? member.importData.lookup('5') : hintAndName;
  const StringRef symbol = member.imported(), exported = untilNull(hintAndName.substr(2));
  const unsigned nameType = hintAndName.empty()  ? coff::IMPORT_ORDINAL
                            : exported == symbol ? coff::IMPORT_NAME
                                                 : coff::IMPORT_NAME_EXPORTAS;
  std::string names = symbol.str() + '\0' + dll.str() + '\0';
  if (nameType == coff::IMPORT_NAME_EXPORTAS)
    names += exported.str() + '\0';

  llvm::object::coff_import_header header{};
  header.Sig2 = 0xFFFF;
  header.Machine = member.object->getMachine();
  header.SizeOfData = names.size();
  header.OrdinalHint = llvm::support::endian::read16le(numbered.data());
  header.TypeInfo =
      nameType << 2 |
      (llvm::is_contained(member.defined, symbol) ? coff::IMPORT_CODE : coff::IMPORT_DATA);
  return bytesOf(header).str() + names;
}

/// GCC merges copies of a GUID if they have one size, and Microsoft's compilers merge any. The
/// linker takes the two ways for a conflict.
std::string mergingWithAny(const COFFObjectFile &object) {
  std::string bytes = object.getData().str();
  for (const llvm::object::SymbolRef &symbol : object.symbols())
    if (const auto *section = object.getCOFFSymbol(symbol).getSectionDefinition();
        section && section->Selection == coff::IMAGE_COMDAT_SELECT_SAME_SIZE)
      bytes[&section->Selection - object.getData().bytes_begin()] = coff::IMAGE_COMDAT_SELECT_ANY;
  return bytes;
}

/// The mark is one more symbol, and the strings follow the symbols.
std::string markedSafe(const Member &member, std::string bytes) {
  if (member.isMarked || member.object->getMachine() != coff::IMAGE_FILE_MACHINE_I386)
    return bytes;
  llvm::object::coff_symbol16 mark{};
  llvm::copy(StringRef("@feat.00"), mark.Name.ShortName);
  mark.Value = coff::Feat00Flags::SafeSEH;
  mark.SectionNumber = static_cast<uint16_t>(coff::IMAGE_SYM_ABSOLUTE);
  mark.StorageClass = coff::IMAGE_SYM_CLASS_STATIC;
  llvm::object::coff_file_header header = *member.object->getCOFFHeader();
  bytes.insert(header.PointerToSymbolTable + header.NumberOfSymbols * sizeof mark, bytesOf(mark));
  header.NumberOfSymbols += 1;
  return bytes.replace(0, sizeof header, bytesOf(header));
}

struct Library {
  explicit Library(StringRef path) {
    file = orExit(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path)));
    archive = orExit(Archive::create(*file));
  }

  std::vector<Member> members() const {
    std::vector<Member> all;
    llvm::Error error = llvm::Error::success();
    for (const Archive::Child &child : archive->children(error))
      all.emplace_back(orExit(child.getMemoryBufferRef()));
    orExit(std::move(error));
    return all;
  }

  std::unique_ptr<llvm::MemoryBuffer> file;
  std::unique_ptr<Archive> archive;
};

void convert(const Library &library, const llvm::StringSet<> &unwanted, StringRef output) {
  const std::vector<Member> members = library.members();
  llvm::StringMap<const Member *> headsAndTails;
  for (const Member &member : members)
    if (!member.importData.empty() && member.imported().empty())
      for (const StringRef name : member.defined)
        headsAndTails[name] = &member;
  const auto follow = [&](const Member &member) -> const Member & {
    if (!headsAndTails.contains(member.referred))
      orExit(llvm::createStringError("an import of '" + output + "' has no DLL"));
    return *headsAndTails[member.referred];
  };

  std::deque<std::string> contents;
  std::vector<llvm::NewArchiveMember> converted;
  const auto add = [&](std::string bytes, StringRef name) {
    converted.emplace_back(llvm::MemoryBufferRef(contents.emplace_back(std::move(bytes)), name));
  };
  for (const Member &member : members) {
    if (member.importData.empty()) {
      add(markedSafe(member, mergingWithAny(*member.object)), member.object->getFileName());
    } else if (!member.imported().empty() && !unwanted.contains(member.imported())) {
      const StringRef dll = untilNull(follow(follow(member)).importData.lookup('7'));
      add(shortImport(member, dll), dll);
    }
  }
  orExit(llvm::writeArchive(output, converted, llvm::SymtabWritingMode::NormalSymtab,
                            Archive::K_GNU,
                            /*Deterministic=*/true, /*Thin=*/false));
}

} // namespace
} // namespace tenon::converter

int main(int argc, char **argv) {
  using namespace tenon::converter;
  namespace cl = llvm::cl;
  const cl::opt<std::string> directory(cl::Positional, cl::Required, cl::desc("DIRECTORY"));
  const cl::list<std::string> libraries(cl::Positional, cl::OneOrMore, cl::desc("LIBRARY..."));
  const cl::list<std::string> others("without",
                                     cl::desc("Import nothing that this library defines"));
  cl::ParseCommandLineOptions(argc, argv);

  llvm::StringSet<> unwanted;
  for (const std::string &path : others)
    for (const Library other(path); const Archive::Symbol &symbol : other.archive->symbols())
      unwanted.insert(symbol.getName());
  for (const std::string &path : libraries) {
    StringRef name = llvm::sys::path::stem(path);
    name.consume_front("lib");
    orExit.setBanner("convert-libraries: " + path + ": ");
    convert(Library(path), unwanted, directory + "/" + name.lower() + ".lib");
  }
}
