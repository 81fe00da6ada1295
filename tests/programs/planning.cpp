// Times libtenon-abi on many classes, and on a ladder of virtual diamonds. `make bench-abi` runs
// it.
#include "tenon/abi.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace {

/// Describes a class that overrides one method and adds another, and asks for all its plans.
tenon::Class planClass(const tenon::Context &context, int number,
                       const std::vector<tenon::Class> &bases, unsigned inheritance) {
  const std::string suffix = std::to_string(number);
  const tenon::Type integer = context.builtin(TENON_INT);
  const auto made = tenon::Class::declare(context.name("bench::Class" + suffix));
  for (tenon::Class base : bases)
    made.addBase(base, inheritance);
  made.addField("value", integer);
  const tenon::Function functions[] = {
      made.addConstructor(context.builtin(TENON_VOID).function({integer})),
      made.addDestructor(TENON_VIRTUAL),
      made.addMethod("common", integer.function(), TENON_VIRTUAL),
      made.addMethod("own" + suffix, integer.function({made.type().reference()}), TENON_VIRTUAL)};
  made.complete();
  made.tables();
  for (tenon::Function function : functions) {
    function.symbol();
    function.callPlan();
  }
  if (!context.error().empty()) {
    std::fprintf(stderr, "planning: %s\n", tenon_error(context.get()));
    std::exit(1);
  }
  return made;
}

/// Each diamond has three, and starts from the one before.
void planLadder(const tenon::Context &context, int firstNumber, int diamonds) {
  int number = firstNumber;
  tenon::Class top = planClass(context, number++, {}, 0);
  for (int step = 0; step < diamonds; ++step) {
    tenon::Class left = planClass(context, number++, {top}, TENON_VIRTUAL);
    tenon::Class right = planClass(context, number++, {top}, TENON_VIRTUAL);
    top = planClass(context, number++, {left, right}, 0);
  }
}

/// The least CPU time of three runs, each with a new context.
template <typename Work> double millisecondsFor(const char *target, Work work) {
  double least = 1e9;
  for (int run = 0; run < 3; ++run) {
    const std::clock_t start = std::clock();
    work(tenon::Context(target));
    least = std::min(least, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

} // namespace

int main() {
  for (const char *target : {"x86_64-pc-linux-gnu", "x86_64-pc-windows-msvc"}) {
    std::printf("%s\n", target);
    for (int count : {1000, 2000, 5000, 10000}) {
      const double time = millisecondsFor(target, [&](const tenon::Context &context) {
        for (int number = 0; number < count; number += 10)
          planLadder(context, number, 3);
      });
      std::printf("  %5d classes in families of ten: %7.1f ms, %5.1f us each\n", count, time,
                  1000 * time / count);
    }
    std::printf(
        "  a ladder of 30 virtual diamonds:  %7.1f ms\n",
        millisecondsFor(target, [](const tenon::Context &context) { planLadder(context, 0, 30); }));
  }
}
