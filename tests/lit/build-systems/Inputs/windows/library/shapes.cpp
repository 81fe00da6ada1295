extern "C" {
int calls;
int __stdcall twice(int value) {
  return 2 * value;
}
}

int area(int width, int height) {
  ++calls;
  return width * height;
}
