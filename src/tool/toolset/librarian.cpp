// `tenon lib`: static libraries and import libraries, with lib.exe's flags.
#include "tool/toolset/librarian.h"

#include "backend/target.h"
#include "tool/command/help.h"
#include "tool/command/microsoft_words.h"
#include "tool/support/file_roles.h"
#include "tool/support/output_files.h"
#include "tool/support/scratch_files.h"
#include "tool/toolset/machines.h"
#include "tool/toolset/module_definition.h"
#include "tool/toolset/object_exports.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Object/WindowsMachineFlag.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

bool isSameMember(llvm::StringRef left, llvm::StringRef right) {
  const auto normal = [](llvm::StringRef name) {
    llvm::SmallString<128> path(withForwardSlashes(name));
    llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
    return path;
  };
  const auto lastPart = [](llvm::StringRef name) {
    return name.substr(name.find_last_of("/\\") + 1);
  };
  return lastPart(left) == lastPart(right) && normal(left) == normal(right);
}

class Librarian {
public:
  explicit Librarian(const CommandLine &line) : line_(line) {}

  llvm::Error run() {
    if (line_.operands.empty() && !line_.has(OptionId::Definitions))
      return llvm::createStringError(withPointerToHelp(*line_.subcommand, "no input files"));
    if (line_.has(OptionId::Machine))
      if (llvm::Error error = machineNamed(line_.value(OptionId::Machine)).moveInto(machine_))
        return error;
    for (const std::string &name : line_.operands)
      if (llvm::Error error = addFile(findInput(name)))
        return error;
    if (line_.has(OptionId::Definitions))
      if (llvm::Error error = replaceObjectsByImports())
        return error;
    for (const std::string &name : line_.values(OptionId::Remove)) {
      llvm::Expected<Member *> member = memberNamed(name);
      if (!member)
        return member.takeError();
      members_.erase(*member);
    }
    if (line_.has(OptionId::Extract))
      return extract(line_.value(OptionId::Extract));
    if (!line_.has(OptionId::List))
      return write();
    for (const Member &member : members_)
      llvm::outs() << member.bytes.getBufferIdentifier() << '\n';
    return llvm::Error::success();
  }

private:
  struct Member {
    llvm::MemoryBufferRef bytes;
    bool isFromLibrary;
  };

  std::string findInput(llvm::StringRef name) const {
    std::string path = withForwardSlashes(name);
    if (llvm::sys::fs::exists(path))
      return path;
    std::vector<std::string> directories = line_.values(OptionId::LibraryPath);
    llvm::append_range(directories, directoriesInVariable("LIB"));
    for (const llvm::StringRef directory : directories)
      if (const std::string found = (directory + "/" + path).str(); llvm::sys::fs::exists(found))
        return found;
    return path;
  }

  llvm::Error addFile(const std::string &path) {
    auto file =
        llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!file)
      return llvm::createFileError(path, file.getError());
    const llvm::MemoryBufferRef bytes = *files_.emplace_back(std::move(*file));
    const Machine machine = machineOf(bytes);
    if (machine_ == anyMachine)
      machine_ = machine;
    if (machine != anyMachine && machine != machine_)
      return llvm::createStringError("'" + path + "' is for " + llvm::machineToStr(machine) +
                                     ", and the library for " + llvm::machineToStr(machine_));
    using enum llvm::file_magic::Impl;
    const llvm::file_magic kind = llvm::identify_magic(bytes.getBuffer());
    // A library may be the output too: that is how one is updated.
    if (kind == archive) {
      llvm::Error error = addMembersOf(bytes);
      return error ? llvm::createFileError(path, std::move(error)) : std::move(error);
    }
    if (machine == anyMachine && kind != windows_resource)
      return llvm::createStringError("'" + path +
                                     "' is no object, library or compiled resource for Windows");
    noteInput(path);
    // An object replaces its older self, and counts once.
    llvm::erase_if(members_, [&](const Member &each) {
      return isSameMember(each.bytes.getBufferIdentifier(), path);
    });
    members_.push_back({.bytes = bytes, .isFromLibrary = false});
    return llvm::Error::success();
  }

  llvm::Error addMembersOf(llvm::MemoryBufferRef file) {
    auto library = llvm::object::Archive::create(file);
    if (!library)
      return library.takeError();
    llvm::Error damage = llvm::Error::success();
    llvm::SmallVector<Member, 0> added;
    const auto isObject = [](const Member &each) { return !each.isFromLibrary; };
    const auto objects = llvm::filter_to_vector(members_, isObject);
    for (const auto &child : libraries_.emplace_back(std::move(*library))->children(damage)) {
      llvm::Expected<llvm::MemoryBufferRef> bytes = child.getMemoryBufferRef();
      if (!bytes)
        return llvm::joinErrors(std::move(damage), bytes.takeError());
      const auto isNewer = [&](const Member &each) {
        return isSameMember(each.bytes.getBufferIdentifier(), bytes->getBufferIdentifier());
      };
      if (llvm::none_of(objects, isNewer))
        added.push_back({.bytes = *bytes, .isFromLibrary = true});
    }
    // A linker takes the first definition, so a later library prevails, and no code is lost.
    members_.insert(llvm::find_if_not(members_, isObject), added.begin(), added.end());
    return damage;
  }

  /// With /DEF the other inputs are the DLL's.
  llvm::Error replaceObjectsByImports() {
    const std::string path = withForwardSlashes(line_.value(OptionId::Definitions));
    const Machine machine = machine_ == anyMachine ? x64Machine : machine_;
    llvm::Expected<llvm::object::COFFModuleDefinition> definition =
        readModuleDefinition(path, machine);
    if (!definition)
      return definition.takeError();
    // An importer knows `outer = inner` by its outer name alone.
    for (llvm::object::COFFShortExport &each : definition->Exports)
      if (!each.ExtName.empty())
        each.Name = std::exchange(each.ExtName, {});
    for (const Member &member : members_)
      if (llvm::Error error = addExportsOfObject(member.bytes, definition->Exports))
        return error;
    const std::string usual = definition->OutputFile.empty()
                                  ? (llvm::sys::path::stem(path) + ".dll").str()
                                  : definition->OutputFile;
    llvm::Expected<std::string> imports = scratch_.create("lib");
    if (!imports)
      return imports.takeError();
    if (llvm::Error error =
            llvm::object::writeImportLibrary(line_.value(OptionId::DllName, usual), *imports,
                                             definition->Exports, machine, /*MinGW=*/false))
      return error;
    members_.clear();
    return addFile(*imports);
  }

  llvm::Expected<Member *> memberNamed(llvm::StringRef name) {
    Member *member = llvm::find_if(members_, [&](const Member &each) {
      return isSameMember(each.bytes.getBufferIdentifier().lower(), name.lower());
    });
    if (member == members_.end())
      return llvm::createStringError("no member '" + name + "'; /LIST prints their names");
    return member;
  }

  llvm::Error extract(llvm::StringRef name) {
    llvm::Expected<Member *> member = memberNamed(name);
    if (!member)
      return member.takeError();
    for (const std::string &input : line_.operands)
      noteInput(findInput(input));
    const llvm::StringRef usual = llvm::sys::path::filename(name, llvm::sys::path::Style::windows);
    return writeWholeFile(withForwardSlashes(line_.value(OptionId::Output, usual)),
                          (*member)->bytes.getBuffer());
  }

  llvm::Error write() const {
    llvm::SmallString<128> usual(withForwardSlashes(line_.has(OptionId::Definitions)
                                                        ? line_.value(OptionId::Definitions)
                                                        : line_.operands.front()));
    // A library is updated where it is. A new one goes in the current directory.
    if (!usual.str().ends_with_insensitive(".lib"))
      usual = (llvm::sys::path::stem(usual) + ".lib").str();
    // The symbols of bitcode include those of its assembly.
    backend::registerTarget(llvm::Triple("x86_64-pc-windows-msvc"));
    std::vector<llvm::NewArchiveMember> members;
    members.reserve(members_.size());
    for (const Member &member : members_)
      members.emplace_back(member.bytes);
    const auto archive = [&](llvm::raw_ostream &out) {
      return llvm::writeArchiveToStream(out, members, llvm::SymtabWritingMode::NormalSymtab,
                                        llvm::object::Archive::K_COFF, /*Deterministic=*/true,
                                        /*Thin=*/false);
    };
    return tryToWriteWholeFile(withForwardSlashes(line_.value(OptionId::Output, usual)), archive);
  }

  const CommandLine &line_;
  Machine machine_ = anyMachine;
  ScratchFiles scratch_;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files_;
  std::vector<std::unique_ptr<llvm::object::Archive>> libraries_;
  llvm::SmallVector<Member, 0> members_;
};

} // namespace

llvm::Error runLibrarian(const CommandLine &line) {
  return Librarian(line).run();
}

} // namespace tenon::tool
