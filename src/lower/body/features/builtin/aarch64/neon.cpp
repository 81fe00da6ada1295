// Finds the operation that a NEON builtin's name stands for. neon_call.h explains the names.
#include "lower/body/features/builtin/aarch64/neon.h"

#include "lower/body/features/builtin/aarch64/rows.h"
#include "lower/body/frame/float_rules.h"

#include "clang/Basic/Builtins.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

namespace tenon::lower {
namespace {

class NeonOperations {
public:
  NeonOperations() {
    for (const auto family :
         {neonArithmeticRows, neonComparisonRows, neonConversionRows, neonExtensionRows,
          neonFp8Rows, neonLaneRows, neonMemoryRows, neonSaturatingRows, neonShiftRows})
      for (const NeonRow &row : family()) {
        indices_.add({{row.names, nullptr, static_cast<unsigned>(rows_.size())}});
        rows_.push_back(&row);
      }
  }

  const NeonRow *find(llvm::StringRef operation) const {
    const BuiltinHandler *found = indices_.find(operation);
    return found ? rows_[found->detail] : nullptr;
  }

private:
  BuiltinTable indices_;
  std::vector<const NeonRow *> rows_;
};

Lowered emitNeonBuiltin(const BuiltinCall &builtin) {
  static const NeonOperations operations;
  const std::string spelling = builtin.body.ast.BuiltinInfo.getName(builtin.id);
  llvm::StringRef name = spelling;
  name.consume_front("__builtin_neon_");
  name.consume_front("v");
  auto [stem, rest] = name.split('_');

  llvm::SmallString<16> words;
  llvm::SmallVector<llvm::StringRef, 2> suffixes;
  for (const llvm::StringRef word : llvm::split(rest, '_')) {
    if (word == "v" || neonElementNamed(builtin.body.module.context, word))
      suffixes.push_back(word);
    else
      words.append({"_", word});
  }

  // Many stems end in the letter of a size, so the longest that has a row is the one.
  for (; !stem.empty(); stem = stem.drop_back()) {
    const llvm::SmallString<32> operation{stem, words};
    if (const NeonRow *row = operations.find(operation)) {
      NeonCall call{builtin, builtin.builder, *row, operation, suffixes};
      decodeNeonArguments(call);
      const FloatRules rules(builtin.body, builtin.expr);
      return row->emit(call);
    }
    if (!llvm::StringRef("qbhsd").contains(stem.back()))
      break;
  }
  return builtin.refuse();
}

// Each of Clang's two tables is a string of names, and an array of offsets into it.
using clang::ALL_LANGUAGES;
using clang::HeaderDesc;
namespace Builtin = clang::Builtin;

namespace neon_table {
#define GET_NEON_BUILTIN_STR_TABLE
#include "clang/Basic/arm_neon.inc"
#undef GET_NEON_BUILTIN_STR_TABLE
constexpr Builtin::Info infos[] = {
#define GET_NEON_BUILTIN_INFOS
#include "clang/Basic/arm_neon.inc"
#undef GET_NEON_BUILTIN_INFOS
};
} // namespace neon_table

namespace fp16_table {
#define GET_NEON_BUILTIN_STR_TABLE
#include "clang/Basic/arm_fp16.inc"
#undef GET_NEON_BUILTIN_STR_TABLE
constexpr Builtin::Info infos[] = {
#define GET_NEON_BUILTIN_INFOS
#include "clang/Basic/arm_fp16.inc"
#undef GET_NEON_BUILTIN_INFOS
};
} // namespace fp16_table

} // namespace

void addNeonBuiltins(BuiltinTable &table) {
  const auto addAll = [&](llvm::StringTable strings, llvm::ArrayRef<Builtin::Info> infos) {
    for (const Builtin::Info &info : infos)
      table.add({{"neon_", emitNeonBuiltin}}, strings[info.Offsets.Name]);
  };
  addAll(neon_table::BuiltinStrings, neon_table::infos);
  addAll(fp16_table::BuiltinStrings, fp16_table::infos);
}

} // namespace tenon::lower
