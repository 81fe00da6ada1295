// Runs a fuzz target under libFuzzer.
#include "property.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  (void)checkInput(data, size); // A refused input may lead on to others.
  return 0;
}
