// Where the numerical sanitizer goes in a pipeline of passes.
#pragma once

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace tenon::numeric {

void addToPipelines(llvm::PassBuilder &builder);

} // namespace tenon::numeric
