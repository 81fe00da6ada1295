// The front-end action that generates code: source or IR in, lowering, then the back end.
#pragma once

#include "backend/pipeline.h"
#include "tool/command/command_line.h"

#include <memory>

namespace clang {
class FrontendAction;
}

namespace tenon::tool {

std::unique_ptr<clang::FrontendAction> createGenerateAction(backend::OutputKind kind,
                                                            const CommandLine &job);

} // namespace tenon::tool
