// What a comparison assumes of a description that came from a file.
#include "compare/soundness.h"

#include "llvm/ADT/STLExtras.h"

namespace tenon::compare {
namespace {

/// Whether following `partsOf` from some item leads back to it.
template <typename PartsOf> bool hasCycle(size_t count, PartsOf partsOf) {
  std::vector<size_t> holders(count);
  for (size_t id = 0; id < count; ++id)
    for (const described::Id part : partsOf(id))
      ++holders[part];
  std::vector<size_t> free;
  for (size_t id = 0; id < count; ++id)
    if (holders[id] == 0)
      free.push_back(id);
  for (size_t next = 0; next < free.size(); ++next)
    for (const described::Id part : partsOf(free[next]))
      if (--holders[part] == 0)
        free.push_back(part);
  return free.size() != count;
}

bool isSound(const described::Description &all, const described::Record &record) {
  return llvm::all_of(record.spans,
                      [&](const described::Span &span) {
                        return span.kind != described::Span::Kind::Field ||
                               span.index < all.records[span.record].fields.size();
                      }) &&
         llvm::all_of(record.tables, [](const described::Table &table) {
           return table.addressPoint <= table.entries.size();
         });
}

} // namespace

std::string unsoundnessOf(const described::Description &all) {
  if (hasCycle(all.types.size(), [&](size_t id) {
        const std::optional<described::Id> &element = all.types[id].element;
        return element ? llvm::ArrayRef(*element) : llvm::ArrayRef<described::Id>();
      }))
    return "a type is made of itself";
  if (hasCycle(all.records.size(), [&](size_t id) {
        return llvm::map_range(all.records[id].bases, std::mem_fn(&described::Base::record));
      }))
    return "a class is its own base";
  for (const described::Record &record : all.records)
    if (!isSound(all, record))
      return "the layout of " + record.name + " refers to a field or an entry that it lacks";
  for (const described::Function &function : all.functions)
    if (function.entryPoints.empty() ||
        (!function.record &&
         (function.slot || function.kind == described::Function::Kind::Message)))
      return function.name + " lacks its entry points or its class";
  if (all.exports && !llvm::is_sorted(*all.exports))
    return "the exports are not sorted";
  if (all.alternatives.size() > 1)
    return "it has more than one alternative";
  return {};
}

} // namespace tenon::compare
