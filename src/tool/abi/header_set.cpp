// The headers that one operand of `tenon abi` names: a file, or all those of a directory.
#include "tool/abi/header_set.h"

#include "lower/describe/header_files.h"
#include "tool/support/encoding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;

bool hasHeaderSuffix(llvm::StringRef file) {
  return llvm::is_contained({".h", ".hh", ".hpp", ".hxx", ".h++"}, paths::extension(file).lower());
}

/// What a line includes, or nothing.
llvm::StringRef includedBy(llvm::StringRef line) {
  line = line.ltrim();
  if (!line.consume_front("#"))
    return {};
  line = line.ltrim();
  if (!line.consume_front("include") && !line.consume_front("import"))
    return {};
  line = line.ltrim();
  if (!line.consume_front("<") && !line.consume_front("\""))
    return {};
  return line.take_until([](char letter) { return letter == '>' || letter == '"'; });
}

/// Looks for what decides the language, and returns the names that the file includes.
llvm::Expected<std::vector<std::string>> scanHeader(const llvm::Twine &file, HeaderSet &set) {
  const auto buffer = llvm::MemoryBuffer::getFile(file);
  if (!buffer)
    return llvm::createFileError(file, buffer.getError());
  const llvm::StringRef text = withoutByteOrderMark((*buffer)->getBuffer());
  set.mentionsCxx |= text.contains_insensitive("cplusplus");
  std::vector<std::string> names;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    set.hasObjectiveC |= line.starts_with("@interface") || line.starts_with("@protocol") ||
                         line.starts_with("@class ");
    if (const llvm::StringRef name = includedBy(line); !name.empty())
      names.push_back(name.str());
  }
  return names;
}

/// A pattern matches a path, or any file or directory along it.
bool isExcluded(llvm::StringRef path, llvm::ArrayRef<llvm::GlobPattern> patterns) {
  return llvm::any_of(patterns, [&](const llvm::GlobPattern &pattern) {
    for (llvm::StringRef part = path; !part.empty(); part = paths::parent_path(part))
      if (pattern.match(part) || pattern.match(paths::filename(part)))
        return true;
    return false;
  });
}

/// Some libraries' headers have no suffix, and neither has a licence.
bool isHeader(llvm::StringRef file) {
  if (paths::has_extension(file) || !fs::is_regular_file(file))
    return hasHeaderSuffix(file) && fs::is_regular_file(file);
  const auto text = llvm::MemoryBuffer::getFile(file);
  return text && llvm::any_of(llvm::split(withoutByteOrderMark((*text)->getBuffer()), '\n'),
                              [](llvm::StringRef line) {
                                return !includedBy(line).empty() || line.starts_with("#ifndef ") ||
                                       line.starts_with("#pragma once");
                              });
}

llvm::Error listHeaders(HeaderSet &set, llvm::ArrayRef<llvm::GlobPattern> excluded) {
  const std::string root = realPathOf(set.directory);
  llvm::StringSet<> visited{root};
  std::error_code error;
  for (fs::recursive_directory_iterator entry(set.directory, error), end; entry != end && !error;
       entry.increment(error)) {
    const llvm::StringRef file = entry->path();
    const llvm::StringRef path = file.drop_front(set.directory.size()).ltrim('/');
    const std::string real = realPathOf(file);
    // A link may lead in a circle.
    if (paths::filename(file).starts_with(".") ||
        (fs::is_directory(file) && !visited.insert(real).second)) {
      entry.no_push();
      continue;
    }
    if (!isHeader(file))
      continue;
    if (isExcluded(path, excluded)) {
      set.excluded.push_back(real);
      continue;
    }
    if (path.find_first_of("\"\n") != llvm::StringRef::npos)
      return llvm::createFileError(file, llvm::createStringError("no #include can name it"));
    set.headers.push_back({path.str()});
    if (!lower::isWithin(real, root))
      set.linked.push_back(real);
  }
  if (!error && set.headers.empty())
    return llvm::createFileError(set.directory, llvm::createStringError("it has no headers"));
  return error ? llvm::createFileError(set.directory, error) : llvm::Error::success();
}

llvm::Error orderHeaders(HeaderSet &set) {
  const std::string real = realPathOf(set.directory);
  const std::string ownName = (paths::filename(real) + "/").str();
  // The parent keeps the user's spelling where that leads to it, since findings show it.
  llvm::StringRef parent = paths::parent_path(set.directory);
  parent = parent.empty() ? "." : parent;
  if (!fs::equivalent(parent, paths::parent_path(real)))
    parent = paths::parent_path(real);
  set.includeRoot = set.directory;
  llvm::StringSet<> known;
  for (const HeaderSet::Header &header : set.headers)
    known.insert(header.path);
  llvm::StringSet<> included;
  for (HeaderSet::Header &header : set.headers) {
    auto names = scanHeader(set.directory + "/" + header.path, set);
    if (!names)
      return names.takeError();
    for (llvm::StringRef name : *names) {
      llvm::SmallString<128> beside = paths::parent_path(header.path);
      paths::append(beside, name);
      paths::remove_dots(beside, /*remove_dot_dot=*/true);
      if (known.contains(beside))
        name = beside;
      else if (!known.contains(name) && name.consume_front(ownName) && known.contains(name))
        set.includeRoot = parent;
      if (name != header.path)
        included.insert(name);
      header.includes += known.contains(name);
    }
  }
  for (HeaderSet::Header &header : set.headers)
    header.isIncluded = included.contains(header.path);
  std::ranges::sort(set.headers, {}, [](const HeaderSet::Header &header) {
    const llvm::StringRef path = header.path;
    return std::tuple(header.isIncluded, ~header.includes, path.count('/'), path);
  });
  // The one that includes most is the library's front door, which others may need before them.
  const auto door = std::ranges::max_element(set.headers, {}, &HeaderSet::Header::includes);
  std::rotate(set.headers.begin(), door, std::next(door));
  return llvm::Error::success();
}

} // namespace

std::string realPathOf(llvm::StringRef path) {
  llvm::SmallString<128> real;
  (void)fs::real_path(path, real);
  return real.str().str();
}

llvm::Expected<HeaderSet> findHeaders(llvm::StringRef path, llvm::ArrayRef<std::string> excluded) {
  HeaderSet set;
  if (!fs::is_directory(path)) {
    set.headers.push_back({path.str()});
    if (llvm::Error error = scanHeader(path, set).takeError())
      return error;
    return set;
  }
  set.directory = path.size() > 1 ? path.rtrim('/') : path;
  std::vector<llvm::GlobPattern> patterns;
  for (const llvm::StringRef text : excluded) {
    llvm::Expected<llvm::GlobPattern> pattern = llvm::GlobPattern::create(text.rtrim('/'));
    if (!pattern)
      return llvm::createFileError("--exclude " + text, pattern.takeError());
    patterns.push_back(std::move(*pattern));
  }
  if (llvm::Error error = listHeaders(set, patterns))
    return error;
  if (llvm::Error error = orderHeaders(set))
    return error;
  return set;
}

} // namespace tenon::tool
