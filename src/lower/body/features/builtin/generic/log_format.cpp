// `__builtin_os_log_format`, which packs the arguments of a format into a buffer.
//
//   summary, count, and for each item:  descriptor, size, value
//
// Each but the value is one byte, and nothing is aligned.
#include "lower/body/features/builtin/generic/rows.h"
#include "lower/body/features/builtin/table/builtin_call.h"
#include "lower/body/features/builtin/table/table.h"
#include "lower/types/types.h"

#include "clang/AST/OSLog.h"

namespace tenon::lower {
namespace {

using LogItem = clang::analyze_os_log::OSLogBufferItem;

/// Null for an item that has no value, such as `%m`.
llvm::Value *valueOfLogItem(const BuiltinCall &call, const LogItem &item) {
  if (item.getKind() == LogItem::MaskKind) {
    std::array<char, sizeof(uint64_t)> letters{};
    llvm::copy(item.getMaskType().take_front(letters.size()), letters.begin());
    return call.builder.getInt64(llvm::support::endian::read64le(letters.data()));
  }
  if (item.size().isZero())
    return nullptr;
  const clang::Expr *argument = item.getExpr();
  if (!argument)
    return call.builder.getInt32(item.getConstValue().getQuantity());
  return toMemoryForm(call.body.unit, call.builder, emitScalar(call.body, argument),
                      argument->getType());
}

Lowered emitLogFormat(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  clang::analyze_os_log::OSLogBufferLayout layout;
  if (!clang::analyze_os_log::computeOSLogBufferLayout(call.body.ast, call.expr, layout) ||
      llvm::any_of(layout.Items, [](const LogItem &item) {
        return item.getExpr() && isAggregate(item.getExpr()->getType());
      }))
    return call.refuse();
  const Address buffer{call.value(0), llvm::Align()};
  llvm::SmallVector<llvm::Value *> values;
  for (const LogItem &item : layout.Items)
    values.push_back(valueOfLogItem(call, item));

  int64_t offset = 0;
  const auto append = [&](llvm::Value *value, int64_t size) {
    if (value)
      buffer.offsetBy(builder, offset).store(builder, value);
    offset += size;
  };
  append(builder.getInt8(layout.getSummaryByte()), 1);
  append(builder.getInt8(layout.getNumArgsByte()), 1);
  for (const auto [item, value] : llvm::zip_equal(layout.Items, values)) {
    append(builder.getInt8(item.getDescriptorByte()), 1);
    append(builder.getInt8(item.getSizeByte()), 1);
    append(value, item.size().getQuantity());
  }
  return buffer.pointer;
}

} // namespace

void addLogFormatBuiltins(BuiltinTable &table) {
  table.add({{"os_log_format", emitLogFormat}});
}

} // namespace tenon::lower
