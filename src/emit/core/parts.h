// State that each concern keeps for itself, for as long as a module or a function is being built.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <memory>
#include <type_traits>

namespace tenon::emit {

/// Owns at most one object of each type, made on first use, so that `Owner` need not know them.
/// A part is built from `Owner &` if it has such a constructor.
template <typename Owner> class Parts {
public:
  Parts(const Parts &) = delete;
  Parts &operator=(const Parts &) = delete;

  template <typename Part> Part &get() {
    if (Part *part = find<Part>())
      return *part;
    Part *part = nullptr;
    if constexpr (std::is_constructible_v<Part, Owner &> && !std::is_aggregate_v<Part>)
      part = new Part(static_cast<Owner &>(*this));
    else
      part = new Part();
    entries_.push_back({&key<Part>, part, [](void *made) { delete static_cast<Part *>(made); }});
    return *part;
  }

  /// The part, or null if nothing has asked for it yet.
  template <typename Part> Part *find() const {
    for (const Entry &entry : entries_)
      if (entry.key == &key<Part>)
        return static_cast<Part *>(entry.part);
    return nullptr;
  }

private:
  friend Owner;
  Parts() = default;
  ~Parts() {
    for (const Entry &entry : llvm::reverse(entries_))
      entry.destroy(entry.part);
  }

  template <typename Part> static inline char key = 0;
  struct Entry {
    const char *key;
    void *part;
    void (*destroy)(void *);
  };
  llvm::SmallVector<Entry, 8> entries_;
};

} // namespace tenon::emit
