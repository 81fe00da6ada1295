// The resources of a program or a DLL, and their form as a section.
#pragma once

#include "llvm/Object/COFF.h"

#include <map>
#include <variant>

namespace tenon::tool {

/// A name or a number. Names come first in a directory, and so they do here.
using ResourceKey = std::variant<std::u16string, uint32_t>;

/// A directory, or else one resource. The levels are type, name and language.
struct ResourceTree {
  std::map<ResourceKey, ResourceTree> children;
  std::optional<std::string> contents;
  uint32_t codePage = 0;
};

/// It is empty if the image has no resources.
llvm::Expected<ResourceTree> readResources(const llvm::object::COFFObjectFile &image);

/// The bytes of a section that is loaded at the relative address `start`.
std::string layOutResources(const ResourceTree &root, uint32_t start);

} // namespace tenon::tool
