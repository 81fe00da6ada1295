// The compiler's flags that bear on parsing a file, from a command line or a compilation
// database.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <string>
#include <vector>

namespace clang {
class CompilerInvocation;
class DiagnosticConsumer;
} // namespace clang

namespace tenon::tool {

struct CompilerWords {
  std::vector<std::string> inputs;
  /// Without those that name outputs or choose an action.
  std::vector<std::string> flags;
};

/// Response files are expanded, from `directory` if that is given. Foreign words were meant for
/// another compiler, so those that Clang does not take are dropped.
llvm::Expected<CompilerWords> sortCompilerWords(llvm::ArrayRef<std::string> words,
                                                llvm::StringRef directory = {},
                                                bool isForeign = false);

/// An entry of compile_commands.json, with absolute paths.
struct CompileCommand {
  std::string directory;
  std::string file;
  std::vector<std::string> arguments;
  std::string command;
};

/// `database` is a compile_commands.json, or its directory. The result is never empty.
llvm::Expected<std::vector<CompileCommand>> readCompileCommands(llvm::StringRef database);

/// The entry's flags and directory, without its file.
llvm::Expected<std::vector<std::string>> flagsOfCommand(const CompileCommand &entry);

/// The flags with which `database` compiles `file`, its directory and language included. A header
/// takes those of the source file that is most like it in name and place.
llvm::Expected<std::vector<std::string>> flagsFromDatabase(llvm::StringRef database,
                                                           llvm::StringRef file);

/// The job that parses the one file among `flags`, without warnings. It sets the working directory
/// of `files`. Returns null if the driver has reported an error to `printer`.
llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
invocationToParse(llvm::ArrayRef<std::string> flags, clang::DiagnosticConsumer &printer,
                  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &files);

/// Keeps a parse from writing any of the build's files, or needing its precompiled header.
void detachFromBuild(clang::CompilerInvocation &invocation);

} // namespace tenon::tool
