// The builtins of AMX that pass tiles as values, for which LLVM allocates the tile registers.
#include "lower/body/features/builtin/x86/instructions.h"
#include "lower/body/features/builtin/x86/rows.h"

#include "llvm/IR/IntrinsicsX86.h"

namespace tenon::lower {
namespace {

Lowered emitTileInstruction(const BuiltinCall &call) {
  std::string name = shortName(call);
  llvm::replace(name, '_', '.');
  llvm::Value *result = callInstruction(call, name, call.values());
  if (!result->getType()->isX86_AMXTy())
    return result;
  return call.builder.CreateIntrinsic(llvm::Intrinsic::x86_cast_tile_to_vector, {call.resultType()},
                                      {result});
}

} // namespace

void addX86TileBuiltins(BuiltinTable &table) {
  table.add({{"tileloadd{,t1,rs,rst1}64 tilestored64 tilezero tilemovrow tdpb{ss,su,us,uu}d "
              "tdp{bf16,fp16,bf8,bhf8,hbf8,hf8}ps tcmm{im,rl}fp16ps tmmultf32ps "
              "tcvtrowd2ps tcvtrowps2{bf16,ph}{h,l}",
              emitTileInstruction}},
            "_internal");
}

} // namespace tenon::lower
