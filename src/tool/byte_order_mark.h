// The mark that editors on Windows put before UTF-8 text.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace tenon::tool {

inline llvm::StringRef withoutByteOrderMark(llvm::StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  return text;
}

} // namespace tenon::tool
