#include <stdio.h>
#include <string>
#include <windows.h>

extern "C" __declspec(dllimport) int calls;
extern "C" int __stdcall twice(int value);
extern "C" int sides();
int area(int width, int height);

static std::string resource(const char *type) {
  HRSRC found = FindResourceA(nullptr, "#1", type);
  return {static_cast<const char *>(LoadResource(nullptr, found)), SizeofResource(nullptr, found)};
}

int main(int, char **words) {
  const int result = area(resource("#10")[0], twice(2));
  printf("%s,%s: %d %d %d %s\n", words[1], words[2], result, sides(), calls,
         resource("#24").find("Shapes") == std::string::npos ? "none" : "manifest");
}
