#include <iostream>
#include <tenon/abi.hpp>

int main() {
  tenon::Context context("x86_64-pc-windows-msvc");
  auto shape = tenon::Class::declare(context.name("geometry::Shape"), TENON_CLASS);
  shape.addDestructor(TENON_VIRTUAL);
  tenon::Function area = shape.addMethod(
      "area", context.builtin(TENON_DOUBLE).function({}, TENON_CONST), TENON_VIRTUAL);
  if (!shape.complete() || !area) {
    std::cerr << context.error() << '\n';
    return 1;
  }
  std::cout << area.symbol() << " is in slot " << area.dispatch()->slot << '\n';
}
