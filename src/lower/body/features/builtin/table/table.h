// The table that finds a builtin's handler by its name.
#pragma once

#include "lower/body/features/builtin/table/builtin_call.h"

#include "llvm/ADT/StringMap.h"

namespace tenon::lower {

struct BuiltinHandler {
  Lowered (*emit)(const BuiltinCall &call) = nullptr;
  unsigned detail = 0;
};

struct BuiltinRow {
  /// Names between spaces, with braces expanded as by a shell: "clz{,l} ffs" is clz, clzl and ffs.
  /// Each also stands for itself with `__builtin_` or `__builtin_ia32_` in front.
  llvm::StringRef names;
  Lowered (*emit)(const BuiltinCall &call);
  unsigned detail = 0;
};

class BuiltinTable {
public:
  /// Adds each name of each row, once with every ending that the pattern `endings` expands to.
  void add(llvm::ArrayRef<BuiltinRow> rows, llvm::StringRef endings = "");
  /// The handler, or null.
  const BuiltinHandler *find(llvm::StringRef name) const;

private:
  void expand(llvm::SmallVectorImpl<char> &name, llvm::StringRef pattern, BuiltinHandler handler);

  llvm::StringMap<BuiltinHandler> handlers_;
};

/// The handler that calls the intrinsic `detail` on the builtin's arguments.
Lowered emitAsIntrinsic(const BuiltinCall &call);
/// The same for an intrinsic that is overloaded on its first argument's type.
Lowered emitAsOverloadedIntrinsic(const BuiltinCall &call);
/// The handler of a builtin whose value is that of its first argument.
Lowered emitFirstArgument(const BuiltinCall &call);

} // namespace tenon::lower
