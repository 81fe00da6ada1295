// The command line of `tenon abi`.
#include "tool/abi/abi_request.h"

#include "tool/driver/compiler_flags.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

#include <array>

namespace tenon::tool {
namespace {

struct AbiOption {
  llvm::StringRef name;
  bool takesValue;
  void (*apply)(AbiRequest &request, const std::string &value);
};

constexpr std::array abiOptions{
    AbiOption{"--class", true,
              [](AbiRequest &r, const std::string &v) { r.selection.classes.push_back(v); }},
    AbiOption{"--function", true,
              [](AbiRequest &r, const std::string &v) { r.selection.functions.push_back(v); }},
    AbiOption{"--from", true,
              [](AbiRequest &r, const std::string &v) { r.selection.paths.push_back(v); }},
    AbiOption{"--all", false,
              [](AbiRequest &r, const std::string &) { r.selection.includesAllFiles = true; }},
    AbiOption{"--target", true,
              [](AbiRequest &r, const std::string &v) { r.targets.push_back(v); }},
    AbiOption{"-target", true, [](AbiRequest &r, const std::string &v) { r.targets.push_back(v); }},
    AbiOption{"--against-target", true,
              [](AbiRequest &r, const std::string &v) { r.againstTarget = v; }},
    AbiOption{"-p", true, [](AbiRequest &r, const std::string &v) { r.database = v; }},
    AbiOption{"--json", false, [](AbiRequest &r, const std::string &) { r.wantsJson = true; }},
    AbiOption{"--html", true, [](AbiRequest &r, const std::string &v) { r.htmlPath = v; }},
    AbiOption{"--help", false,
              [](AbiRequest &r, const std::string &) { r.verb = AbiRequest::Verb::Help; }},
};

/// Applies our own options, and returns the other words.
llvm::Expected<std::vector<std::string>> takeAbiOptions(AbiRequest &request,
                                                        llvm::ArrayRef<const char *> words) {
  std::vector<std::string> others;
  while (!words.empty()) {
    const llvm::StringRef word = words.consume_front();
    auto [name, value] = word.split('=');
    const auto *option =
        llvm::find_if(abiOptions, [&](const AbiOption &each) { return each.name == name; });
    if (option == abiOptions.end()) {
      others.push_back(word.str());
      continue;
    }
    if (option->takesValue && name == word && !words.empty())
      value = words.consume_front();
    if (option->takesValue == value.empty())
      return llvm::createStringError(name + (value.empty() ? " needs a value" : " takes no value"));
    option->apply(request, value.str());
  }
  return others;
}

llvm::Error checkAbiRequest(const AbiRequest &request) {
  const bool crossesTargets = !request.againstTarget.empty();
  const size_t files = request.files.size();
  if (request.verb == AbiRequest::Verb::Show) {
    if (crossesTargets)
      return llvm::createStringError("--against-target belongs to 'tenon abi diff'");
    return files == 1 ? llvm::Error::success()
                      : llvm::createStringError("'tenon abi show' needs one file");
  }
  if (!request.htmlPath.empty())
    return llvm::createStringError("--html belongs to 'tenon abi show'");
  if (files != 2 && !(files == 1 && crossesTargets))
    return llvm::createStringError(
        "'tenon abi diff' needs two files, or one file and --against-target");
  return llvm::Error::success();
}

llvm::Error resolveSelectedPaths(std::vector<std::string> &paths) {
  for (std::string &path : paths) {
    llvm::SmallString<128> real;
    if (const std::error_code error = llvm::sys::fs::real_path(path, real))
      return llvm::createFileError(path, error);
    path = real.str();
  }
  return llvm::Error::success();
}

} // namespace

llvm::Expected<AbiRequest> parseAbiRequest(llvm::ArrayRef<const char *> arguments) {
  AbiRequest request;
  const llvm::StringRef verb = arguments.empty() ? "" : arguments.consume_front();
  if (verb == "--help" || verb == "-h")
    return request;
  if (verb != "show" && verb != "diff")
    return llvm::createStringError("expected 'show' or 'diff'; see 'tenon abi --help'");
  request.verb = verb == "show" ? AbiRequest::Verb::Show : AbiRequest::Verb::Diff;

  llvm::Expected<std::vector<std::string>> others = takeAbiOptions(request, arguments);
  if (!others)
    return others.takeError();
  if (request.verb == AbiRequest::Verb::Help)
    return request;
  llvm::Expected<CompilerWords> words = sortCompilerWords(*others);
  if (!words)
    return words.takeError();
  request.files = std::move(words->inputs);
  request.compilerFlags = std::move(words->flags);
  if (request.targets.empty())
    request.targets.emplace_back();
  if (llvm::Error error = checkAbiRequest(request))
    return error;
  if (llvm::Error error = resolveSelectedPaths(request.selection.paths))
    return error;
  return request;
}

llvm::StringRef abiUsage() {
  return R"(usage: tenon abi show FILE [OPTION...] [COMPILER FLAG...]
       tenon abi diff OLD NEW [OPTION...] [COMPILER FLAG...]
       tenon abi diff FILE --target=T --against-target=U [OPTION...] [COMPILER FLAG...]

show prints layouts, virtual tables, thunks, symbols and where each argument travels.
diff tells whether programs built against OLD still work with NEW. It exits with 0 if they do,
with 1 if they do not, and with 2 after an error.

options:
  --target=T          x86_64-linux-gnu, aarch64-linux-gnu, x86_64-pc-windows-msvc,
                      i686-pc-windows-msvc or x86_64-w64-windows-gnu; repeatable
  --against-target=U  diff: describe NEW for another target
  --class NAME        only this class, wherever it is declared; repeatable
  --function NAME     only this function or method; repeatable
  --from PATH         also the declarations of this included file or directory; repeatable
  --all               also the declarations of every included file
  -p PATH             take flags from compile_commands.json, or from the one in this directory
  --json              print JSON
  --html OUT          show: write a page that draws each object

A .h file is read as C if it is valid C and does not mention "cplusplus". -x and -std decide instead.
)";
}

} // namespace tenon::tool
