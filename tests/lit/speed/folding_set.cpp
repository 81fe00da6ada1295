// The program's table for llvm::FoldingSet agrees with a plain map, whatever is done to it.
// RUN: hooks=%root/src/tool/hooks/folding_set.cpp
// RUN: %cxx -std=c++20 -O1 -fno-rtti -fno-access-control -DNDEBUG -I%root/src \
// RUN:   -isystem "$(llvm-config --includedir)" %s $hooks -o %t -fuse-ld=lld \
// RUN:   $(sed -n 's/^HOOK("\([^"]*\)".*/-Wl,--wrap=\1/p' $hooks) \
// RUN:   "$(llvm-config --libdir)"/libLLVM{Support,Demangle}.a && %t
#include "check.h"

#include "llvm/ADT/FoldingSet.h"

#include <deque>
#include <map>
#include <random>

struct Number : llvm::FoldingSetNode {
  explicit Number(unsigned value) : value(value) {}
  void Profile(llvm::FoldingSetNodeID &id) const { id.AddInteger(value); }
  unsigned value;
};

static Number *find(llvm::FoldingSet<Number> &set, unsigned value, void *&position) {
  llvm::FoldingSetNodeID id;
  id.AddInteger(value);
  return set.FindNodeOrInsertPos(id, position);
}

int main() {
  std::mt19937 random;
  std::deque<Number> nodes;
  std::map<unsigned, Number *> expected;
  llvm::FoldingSet<Number> set;
  void *position = nullptr;
  CHECK(set.begin() == set.end());
  for (unsigned step = 1; step <= 200000; ++step) {
    const unsigned value = random() % (1 + step / 20);
    Number *found = find(set, value, position);
    CHECK(found == (expected.contains(value) ? expected[value] : nullptr));
    if (found && random() % 2) {
      CHECK(set.RemoveNode(found) && !set.RemoveNode(found));
      expected.erase(value);
    } else if (found || random() % 2) {
      Number *fresh = &nodes.emplace_back(value);
      CHECK(set.GetOrInsertNode(fresh) == (found ? found : expected[value] = fresh));
    } else {
      set.InsertNode(expected[value] = &nodes.emplace_back(value), position);
    }
    CHECK(set.size() == expected.size());
    if (step % 1000 == 0) {
      llvm::FoldingSet<Number> moved(std::move(set));
      moved.reserve(random() % 10000);
      set = std::move(moved);
      std::map<unsigned, Number *> walked;
      for (Number &node : set)
        CHECK(walked.emplace(node.value, &node).second);
      CHECK(walked == expected);
    }
    if (step % 70000 == 0) {
      set.clear();
      expected.clear();
    }
  }

  // A node that is inserted under another's description moves to its own once a search meets it.
  CHECK(!find(set, 1000000, position));
  Number stray(2000000);
  set.InsertNode(&stray, position);
  CHECK(!find(set, 1000000, position));
  CHECK(find(set, 2000000, position) == &stray);
}
