// Text as editors on Windows save it.
#include "tool/toolset/text_files.h"

#include "tool/support/encoding.h"
#include "tool/support/scratch_files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <iconv.h>

namespace tenon::tool {
namespace {

std::string nameOfPage(unsigned page) {
  return page == utf8Page ? "UTF-8" : "CP" + std::to_string(page);
}

} // namespace

llvm::Expected<std::optional<std::string>> decodeUnicode(llvm::StringRef bytes) {
  if (const llvm::StringRef text = withoutByteOrderMark(bytes); text.size() != bytes.size())
    return text.str();
  const llvm::ArrayRef<char> units(bytes.begin(), bytes.end());
  if (!llvm::hasUTF16ByteOrderMark(units) && (bytes.size() < 2 || bytes[1] != '\0'))
    return std::nullopt;
  std::string text;
  if (bytes.size() % 2 != 0 || !llvm::convertUTF16ToUTF8String(units, text))
    return llvm::createStringError("it is not valid UTF-16");
  return text;
}

llvm::Expected<std::string> readTextFile(llvm::StringRef path) {
  llvm::Expected<std::string> bytes = readWholeFile(path);
  if (!bytes)
    return bytes;
  llvm::Expected<std::optional<std::string>> text = decodeUnicode(*bytes);
  if (!text)
    return llvm::createFileError(path, text.takeError());
  std::string lines = text->value_or(*bytes);
  if (!llvm::is_contained(lines, '\n'))
    std::ranges::replace(lines, '\r', '\n');
  return lines;
}

llvm::Expected<std::string> changeCodePage(llvm::StringRef text, unsigned from, unsigned to) {
  if (llvm::isASCII(text))
    return text.str();
  iconv_t converter = iconv_open(nameOfPage(to).c_str(), nameOfPage(from).c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1)
    return llvm::createStringError("unknown code page " + llvm::Twine(from));
  const llvm::scope_exit close([&] { iconv_close(converter); });
  std::string changed(text.size() * UNI_MAX_UTF8_BYTES_PER_CODE_POINT, '\0');
  char *in = const_cast<char *>(text.begin());
  char *out = changed.data();
  size_t unread = text.size();
  size_t room = changed.size();
  // The second call writes a last letter that was waiting for an accent.
  if (iconv(converter, &in, &unread, &out, &room) != 0 ||
      iconv(converter, nullptr, nullptr, &out, &room) != 0)
    return llvm::createStringError("the text is not valid in code page " + llvm::Twine(from));
  changed.resize(changed.size() - room);
  return changed;
}

} // namespace tenon::tool
