// Which files the heads of others include.
#include "tool/cache/include_graph.h"

#include "tool/cache/file_facts.h"

#include "clang/Basic/TargetOptions.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {

std::string readStartOf(llvm::StringRef path) {
  constexpr size_t longestHead = 24 << 10;
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(path, status) || !llvm::sys::fs::is_regular_file(status))
    return {};
  const auto start = readRegularFile(path, std::min<size_t>(status.getSize(), longestHead));
  return start ? (*start)->getBuffer().str() : "";
}

IncludeGraph::IncludeGraph(const clang::CompilerInvocation &invocation)
    : language_(invocation.getLangOpts()),
      diagnostics_(clang::DiagnosticIDs::create(), diagnosticOptions_,
                   new clang::IgnoringDiagConsumer),
      files_(invocation.getFileSystemOpts()), sources_(diagnostics_, files_),
      search_(invocation.getHeaderSearchOpts(), sources_, diagnostics_, language_, nullptr) {
  clang::ApplyHeaderSearchOptions(search_, invocation.getHeaderSearchOpts(), language_,
                                  llvm::Triple(invocation.getTargetOpts().Triple));
}

IncludedFile *IncludeGraph::addSource(llvm::StringRef path, llvm::StringRef text) {
  const clang::OptionalFileEntryRef entry = files_.getOptionalFileRef(path);
  if (!entry)
    return nullptr;
  sourceDirectory_ = (entry->getDir().getName() + "/").str();
  IncludedFile &file = fileFor(*entry, clang::SrcMgr::C_User);
  if (!file.wasRead)
    takeHead(file, text);
  return &file;
}

const IncludedFile &IncludeGraph::read(IncludedFile &file) {
  if (!file.wasRead)
    takeHead(file, readStartOf(file.entry.getName()));
  return file;
}

void IncludeGraph::takeHead(IncludedFile &file, llvm::StringRef text) {
  const FileHead head = readFileHead(text, language_);
  file.wasRead = true;
  file.isGuarded = head.isGuarded;
  // The search takes it that an includer has a record.
  search_.getFileInfo(file.entry);
  for (const HeadInclude &include : head.includes)
    file.includes.push_back(follow(file, include));
}

IncludedFile &IncludeGraph::fileFor(clang::FileEntryRef entry,
                                    clang::SrcMgr::CharacteristicKind kind) {
  const IncludedFile unread{.entry = entry, .isSystem = clang::SrcMgr::isSystem(kind)};
  return known_.try_emplace(entry.getName(), unread).first->second;
}

IncludeEdge IncludeGraph::follow(const IncludedFile &includer, const HeadInclude &include) {
  clang::ConstSearchDirIterator place = nullptr;
  const clang::OptionalFileEntryRef entry =
      include.name.empty()
          ? std::nullopt
          : search_.LookupFile(include.name, {}, include.isAngled, /*FromDir=*/nullptr, &place,
                               {{includer.entry, includer.entry.getDir()}}, nullptr, nullptr,
                               nullptr, nullptr, nullptr, nullptr, /*SkipCache=*/false,
                               /*BuildSystemModule=*/false, /*OpenFile=*/false);
  if (!entry)
    return {};
  const clang::SrcMgr::CharacteristicKind kind =
      place ? place->getDirCharacteristic() : clang::SrcMgr::C_User;
  IncludeEdge edge;
  edge.file = &fileFor(*entry, includer.isSystem ? clang::SrcMgr::C_System : kind);
  included_.insert(*entry);
  edge.certainty = include.certainty;
  // The source file cannot lend a header the standing of a system header.
  if (includer.isSystem && !clang::SrcMgr::isSystem(kind))
    return edge;
  llvm::StringRef name = entry->getName();
  const auto isThePlace = [&](const clang::DirectoryLookup &each) { return &each == &*place; };
  if (place && std::none_of(search_.quoted_dir_begin(), search_.quoted_dir_end(), isThePlace)) {
    edge.directive = "#include <" + include.name + ">\n";
    return edge;
  }
  if (place)
    name = include.name;
  else if (llvm::sys::path::is_relative(name) && name.consume_front(sourceDirectory_))
    edge.firstLook = FirstLook::BesideSource;
  else if (llvm::sys::path::is_relative(name))
    return edge;
  edge.directive = ("#include \"" + name + "\"\n").str();
  return edge;
}

} // namespace tenon::tool
