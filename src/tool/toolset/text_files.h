// Text as editors on Windows save it.
#pragma once

#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace tenon::tool {

constexpr unsigned utf8Page = 65001;
constexpr unsigned westernPage = 1252;

/// The text in UTF-8, if the bytes show that they are Unicode: they have a byte order mark, or
/// begin as ASCII does in UTF-16.
llvm::Expected<std::optional<std::string>> decodeUnicode(llvm::StringRef bytes);

/// The file's text, decoded if it shows that it is Unicode. Its lines end in line feeds.
llvm::Expected<std::string> readTextFile(llvm::StringRef path);

/// Fails if a page is unknown, or the text does not fit one of them.
llvm::Expected<std::string> changeCodePage(llvm::StringRef text, unsigned from, unsigned to);

} // namespace tenon::tool
