// `switch`: a binary search that ends in comparisons or in jump tables.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

void selectSwitch(Body &body, const llvm::SwitchInst &choice);
/// Once every block has its place.
void writeJumpTables(Body &body);

} // namespace tenon::backend::baseline
