"""Print a function with the given number of locals, each followed by a return and a goto."""

import sys

count = int(sys.argv[1])
print("struct Object { Object(); ~Object(); };\nint leave(int way) {\n{")
for index in range(count):
    print(f"Object v{index}; if (way == {index}) return way; if (way == {count + index}) goto out{index};")
print("}\nreturn -1;")
for index in range(count):
    print(f"out{index}: return {count + index};")
print(f"""}}
#ifdef RUN
#include "check.h"
int living;
Object::Object() {{ ++living; }}
Object::~Object() {{ --living; }}
int main() {{
  for (int way = -1; way < {2 * count}; ++way)
    CHECK(leave(way) == way && living == 0);
}}
#endif""")
