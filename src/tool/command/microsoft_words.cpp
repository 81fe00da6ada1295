// How Microsoft's tools read their words, and what that means on a system whose paths begin with a
// slash.
#include "tool/command/microsoft_words.h"

#include "tool/support/file_roles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

namespace tenon::tool {

llvm::Expected<MicrosoftWords> readMicrosoftWords(llvm::StringRef variable,
                                                  llvm::ArrayRef<const char *> typed,
                                                  llvm::BumpPtrAllocator &storage) {
  llvm::StringSaver saver(storage);
  llvm::SmallVector<const char *, 64> marked; // A null ends each line.
  const auto addLineOf = [&](const llvm::Twine &name) {
    if (!variable.empty())
      llvm::cl::TokenizeWindowsCommandLine(llvm::sys::Process::GetEnv(name.str()).value_or(""),
                                           saver, marked);
    marked.push_back(nullptr);
  };
  addLineOf(variable);
  for (const char *word : typed) {
    const bool isFile = *word == '@';
    if (isFile)
      word = saver.save(withForwardSlashes(word)).begin();
    if (isFile && !llvm::sys::fs::exists(word + 1))
      return llvm::createStringError(llvm::Twine("no such response file: '") + (word + 1) + "'");
    marked.push_back(word);
  }
  marked.push_back(nullptr);
  addLineOf("_" + variable + "_");
  const auto splitIntoLines = [](llvm::StringRef text, llvm::StringSaver &saver,
                                 llvm::SmallVectorImpl<const char *> &words, bool /*marksEnds*/) {
    llvm::cl::TokenizeWindowsCommandLine(text, saver, words, /*MarkEOLs=*/true);
    words.push_back(nullptr);
  };
  if (llvm::Error error = llvm::cl::ExpansionContext(storage, splitIntoLines, notingInputs().get())
                              .expandResponseFiles(marked))
    return error;
  MicrosoftWords read;
  for (const char *word : marked) {
    if (word)
      read.words.push_back(word);
    else
      read.lineEnds.push_back(read.words.size());
  }
  return read;
}

/// It is one if the file exists. So that a missing file is reported as that, it is also one if it
/// starts in a directory of the root. A short name such as /I or /Fo is more likely a flag.
bool isAbsolutePathNotFlag(llvm::StringRef word) {
  constexpr size_t longestFlag = llvm::StringRef("/Fo").size();
  if (!word.starts_with("/"))
    return false;
  const llvm::StringRef top = word.take_front(word.find('/', 1));
  return llvm::sys::fs::is_regular_file(word) ||
         (top != word && top.size() > longestFlag && llvm::sys::fs::is_directory(top));
}

std::string withForwardSlashes(llvm::StringRef path) {
  std::string changed = path.str();
  if (path.contains('\\') && !llvm::sys::fs::exists(path))
    std::ranges::replace(changed, '\\', '/');
  return changed;
}

unsigned wordsOfClsPathFlag(llvm::StringRef word) {
  const llvm::StringRef name = word.substr(1);
  for (const llvm::StringRef mayFollow :
       {"I", "FI", "Tc", "Tp", "imsvc", "external:I", "Fo:", "Fe:", "Fi:", "Fp:"})
    if (name.starts_with(mayFollow))
      return name == mayFollow ? 2 : 1;
  return llvm::is_contained({"Fa", "Fe", "Fi", "Fm", "Fo", "Fp"}, name.take_front(2)) ? 1 : 0;
}

std::vector<std::string> directoriesInVariable(llvm::StringRef name) {
  const std::string list = llvm::sys::Process::GetEnv(name).value_or("");
  std::vector<std::string> directories;
  for (const llvm::StringRef directory : llvm::split(list, ';'))
    if (!directory.empty())
      directories.push_back(withForwardSlashes(directory));
  return directories;
}

} // namespace tenon::tool
