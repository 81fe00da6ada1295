// The command line of `tenon xref`.
#include "tool/xref/xref_request.h"

#include "xref/store/database.h"
#include "xref/store/records.h"

#include "llvm/Support/Threading.h"

namespace tenon::tool {
namespace {

struct XrefVerb {
  llvm::StringRef name;
  XrefRequest::Verb verb;
  /// What must follow it, if anything.
  llvm::StringRef operand;
  /// Those that it takes besides --db.
  llvm::StringRef options;
};

constexpr llvm::StringLiteral queryOptions = "--file --json --vimgrep";
constexpr std::array xrefVerbs{
    XrefVerb{"refs", XrefRequest::Verb::Refs, "name", "--file --json --vimgrep --role"},
    XrefVerb{"defs", XrefRequest::Verb::Defs, "name", queryOptions},
    XrefVerb{"decls", XrefRequest::Verb::Decls, "name", queryOptions},
    XrefVerb{"callers", XrefRequest::Verb::Callers, "name", queryOptions},
    XrefVerb{"derived", XrefRequest::Verb::Derived, "name", queryOptions},
    XrefVerb{"overrides", XrefRequest::Verb::Overrides, "name", queryOptions},
    XrefVerb{"unreferenced", XrefRequest::Verb::Unreferenced, "", queryOptions},
    XrefVerb{"text", XrefRequest::Verb::Text, "word", queryOptions},
    XrefVerb{"index", XrefRequest::Verb::Index, "", "-p -j"},
    XrefVerb{"html", XrefRequest::Verb::Html, "directory", "-j"},
};

llvm::Error applyXrefOption(XrefRequest &request, llvm::StringRef name, llvm::StringRef value) {
  using enum XrefRequest::Format;
  if (name == "--json" || name == "--vimgrep") {
    if (!value.empty())
      return llvm::createStringError(name + " takes no value");
    const XrefRequest::Format format = name == "--json" ? Json : Vimgrep;
    if (!llvm::is_contained({Grouped, format}, std::exchange(request.format, format)))
      return llvm::createStringError("--json and --vimgrep exclude each other");
  } else if (value.empty()) {
    return llvm::createStringError(name + " needs a value");
  } else if (name == "--db") {
    request.database = value;
  } else if (name == "--file") {
    request.files.push_back(value.str());
  } else if (name == "-p") {
    request.commands = value;
  } else if (name == "-j") {
    if (value.getAsInteger(10, request.jobs) || request.jobs == 0)
      return llvm::createStringError("-j needs a positive number, not '" + value + "'");
  } else {
    const auto *role = std::ranges::find(xref::roleNames, value, &xref::RoleName::name);
    if (role == xref::roleNames.end() || role->role & xref::nameRoles)
      return llvm::createStringError("--role takes read, write, call or address");
    request.roles |= role->role;
  }
  return llvm::Error::success();
}

llvm::Error applyXrefVerb(XrefRequest &request, llvm::ArrayRef<llvm::StringRef> operands,
                          llvm::ArrayRef<llvm::StringRef> options) {
  if (operands.empty())
    return llvm::createStringError("expected a command");
  const llvm::StringRef name = operands.consume_front();
  const auto *verb = std::ranges::find(xrefVerbs, name, &XrefVerb::name);
  if (verb == xrefVerbs.end())
    return llvm::createStringError("unknown command '" + name + "'");
  request.verb = verb->verb;
  for (const llvm::StringRef option : options)
    if (option != "--db" && !llvm::is_contained(llvm::split(verb->options, ' '), option))
      return llvm::createStringError("'" + name + "' does not take " + option);
  if (verb->operand.empty())
    return operands.empty() ? llvm::Error::success()
                            : llvm::createStringError("unexpected '" + operands.front() + "'");
  if (operands.size() != 1 || operands.front().trim().empty() || operands.front().contains('\n'))
    return llvm::createStringError("'" + name + "' needs one " + verb->operand);
  request.operand = operands.front();
  return llvm::Error::success();
}

} // namespace

llvm::Expected<XrefRequest> parseXrefRequest(llvm::ArrayRef<const char *> words) {
  XrefRequest request;
  std::vector<llvm::StringRef> operands;
  std::vector<llvm::StringRef> options;
  while (!words.empty()) {
    const llvm::StringRef word = words.consume_front();
    if (word == "--help" || word == "-h")
      return XrefRequest();
    if (word == "--") {
      llvm::append_range(operands, std::exchange(words, {}));
      continue;
    }
    // An Objective-C method is written -[Class selector].
    if (!word.starts_with("-") || word.starts_with("-[")) {
      operands.push_back(word);
      continue;
    }
    auto [name, value] = word.starts_with("--")
                             ? word.split('=')
                             : std::pair(word.take_front(2), word.substr(2).ltrim('='));
    const bool takesValue = llvm::is_contained({"--db", "--file", "--role", "-p", "-j"}, name);
    if (!takesValue && name != "--json" && name != "--vimgrep")
      return llvm::createStringError("unknown option '" + word + "'");
    if (takesValue && name == word && !words.empty())
      value = words.consume_front();
    if (llvm::Error error = applyXrefOption(request, name, value))
      return error;
    options.push_back(name);
  }
  if (llvm::Error error = applyXrefVerb(request, operands, options))
    return error;
  if (request.database.empty())
    request.database = xref::defaultDatabasePath();
  if (request.jobs == 0)
    request.jobs = llvm::hardware_concurrency().compute_thread_count();
  return request;
}

llvm::StringRef xrefUsage() {
  return R"(usage: tenon xref [--db DB] COMMAND [OPTION...]

Answers from the records that compiles with -fxref[=DB] leave. A query exits with 0 if it finds
something, with 1 if it does not, and with 2 after an error.

queries:
  refs NAME       its uses
  defs NAME       its definitions, or its declarations if no definition is recorded
  decls NAME      its declarations that are not definitions
  callers NAME    the calls of it
  derived NAME    the classes that derive from it, at any depth
  overrides NAME  the methods that override it, at any depth
  unreferenced    the names that nothing uses
  text WORD       the word, in code, strings and comments
NAME is plain (area), qualified (Shape::area), or FILE:LINE:COL for one overload or local.

other commands:
  index           record a project that another compiler builds
  html OUT        write a source browser into the directory OUT

options:
  --db DB         by default .tenon-xref.db, at the top of the repository or build
  --file PATH     only results in this file or directory, or that match this pattern; repeatable
  --role ROLE     refs: only those that read, write, call, or take the address; repeatable
  --json          print JSON
  --vimgrep       print FILE:LINE:COL:TEXT
  -p PATH         index: compile_commands.json, or its directory; by default this directory
  -j N            index, html: parse N files at a time; by default one for each core
  --              what follows is no option
)";
}

} // namespace tenon::tool
