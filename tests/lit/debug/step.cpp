// Stepping through a C++ program shows the lines and the values that Clang's build shows.
// RUN: %python %root/tests/harness/lit_tools/stepping.py --build %build %s -std=c++20
#include <algorithm>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

int counter = 0;

int next() {
  return ++counter;
}

int padded(int value, int padding = next()) {
  return value + padding;
}

struct Guard {
  explicit Guard(int id) : id(id) {}
  ~Guard() {
    counter += id; //
  }
  explicit operator bool() const { return id != 0; }
  int id;
};

struct Base {
  Base(int seed) : seed(seed) {}
  virtual ~Base() {
    counter++; //
  }
  virtual int area() const = 0;
  int seed;
};

struct Square : Base {
  Square(int side)
      : Base(side + 1), //
        side(side),     //
        guard(next()) {
    counter++;
  }
  Square() //
      : Square(2) {}
  ~Square() override {
    counter++; //
  }
  int area() const override { return side * side; }
  int side;
  int serial = next();
  std::string name = "square";
  Guard guard;
};

struct Options {
  int width = 3;
  int height = next();
  std::string title = "none";
};

struct Bits {
  unsigned low : 3;
  int high : 9;
};

Guard global(next());

template <typename Number> Number larger(Number left, Number right) {
  if constexpr (sizeof(Number) > 4) {
    counter++;
  }
  return left < right ? right : left;
}

std::string greeting(const std::string &name, bool isLoud) {
  std::string text = "hello " + name;
  if (isLoud)
    return text + "!";
  return text;
}

std::vector<int> numbers() {
  std::vector<int> made(2);
  made[1] = 5;
  return made;
}

int library() {
  std::string text = "abc";
  std::vector<int> values = numbers();
  std::map<std::string, int> ages = {{"ann", 3}};
  int total = padded(1);
  for (int value : values) {
    total += value;
  }
  for (const auto &[name, age] : ages)
    total += age + name.size();
  std::sort(values.begin(), values.end(), [&total](int left, int right) {
    total++;
    return left > right;
  });
  text += greeting("you", true);
  text += greeting(text, //
                   false);
  return total;
}

int scopes(int value) {
  Guard outer(1);
  {
    Guard inner(2);
    if (value == 1)
      return 1;
  } // Tenon stops here more often
  for (int round = 0; round < 3; ++round) {
    Guard each(3);
    if (round == 0)
      continue;
    break; // Tenon stops here more often
  }
  if (Guard tested{value}) {
    value++;
  } else {
    value--;
  }
  if (int half = value / 2; half > 5)
    value = half;
  static Guard once(next());
  return Guard(4).id + //
         value;
}

void fail(int code) {
  Guard unwound(5);
  if (code)
    throw std::runtime_error("failed");
}

int handlers() {
  int caught = 0;
  try {
    fail(0);
    fail(1);
  } catch (int number) {
    caught = number;
  } catch (const std::exception &error) {
    caught = 2;
  }
  try {
    throw 3;
  } catch (...) {
    caught++;
  }
  return caught;
}

int objects() {
  std::unique_ptr<Base> shape = std::make_unique<Square>();
  int area = shape->area();
  Options plain;
  Options wide{.width = 9};
  Options copy = wide;
  Base *raw = new Square(3);
  delete raw;
  Guard pair[2] = {
      Guard(6),
      Guard(7),
  };
  return area + copy.width;
}

int bindings() {
  auto [number, word] = std::tuple<int, std::string>(1, "one");
  Bits bits{5, -7};
  auto [low, high] = bits;
  int row[2] = {8, 9};
  auto &[left, right] = row;
  constexpr int scale = 3;
  auto scaled = [number, &row](auto factor) {
    int product = number * factor * scale;
    return product + row[0];
  };
  return scaled(2) + low + high + right;
}

int main() {
  int total = library();
  total += scopes(0);
  total += scopes(1);
  total += scopes(2);
  total += objects();
  total += bindings();
  total += larger(1, 2) + larger(1.5, 0.5);
  total += handlers();
  return total == 0;
}
