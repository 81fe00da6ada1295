// Takes bytes for TENON_NUMERIC_OPTIONS.
#include "runtime_options.h"

int checkInput(const uint8_t *data, size_t size) {
  static const char rules[] = "fun:known\n";
  char *setting = strndup((const char *)data, size);
  const bool isAccepted = tryOptions(setting, rules, sizeof rules - 1);
  const Options *options = &state.options;
  if (isAccepted) {
    PROPERTY(options->threshold >= 0 && options->threshold <= 1);
    PROPERTY(options->exitCode >= 0 && options->exitCode <= 255);
    PROPERTY(!options->json || (*options->json && strstr(setting, options->json)));
    PROPERTY(isSuppressed(&(Site){.file = "a.c", .function = "known"}) ==
             (options->suppressions != NULL));
  }
  free(setting);
  return isAccepted ? 0 : -1;
}
