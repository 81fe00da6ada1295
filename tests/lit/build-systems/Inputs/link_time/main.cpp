// This links only if the optimiser sees into the library.
extern "C" int answer();
#ifdef _WIN32 // lld-link looks for undefined symbols before it optimises.
void undefinedUnlessFolded() {}
#else
void undefinedUnlessFolded();
#endif

int main() {
  if (answer() != 42)
    undefinedUnlessFolded();
}
