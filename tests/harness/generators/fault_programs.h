// How the programs that fault_programs.py writes come to fault. It follows program_events.h.
#define FAULTS

int harmless = 1;
// Outside a `__try`, the optimiser may assume that a fault which it can foresee does not happen.
int *volatile places[] = {&harmless, 0};
volatile int divisors[] = {1, 0};

static int quotient(int divisor) {
  return harmless / divisor;
}

/// Faults when the run's turn has come, in a way that `kind` chooses.
#define FAULT_IN_PLACE(kind)                                                                       \
  do {                                                                                             \
    const int isDue = --stepsToFailure == 0;                                                       \
    int *const place = places[isDue];                                                              \
    if ((kind) % 4 == 0)                                                                           \
      *place = 1;                                                                                  \
    else if ((kind) % 4 == 1)                                                                      \
      harmless = *place;                                                                           \
    else if ((kind) % 4 == 2)                                                                      \
      harmless /= divisors[isDue];                                                                 \
    else                                                                                           \
      harmless = quotient(divisors[isDue]);                                                        \
  } while (0)

// Clang covers only the faults of callees.
#ifdef PEER
OPAQUE void faultInCallee(int kind) {
  FAULT_IN_PLACE(kind);
}
#define MAY_FAULT faultInCallee
#else
#define MAY_FAULT FAULT_IN_PLACE
#endif

#ifndef __cplusplus
/// A filter's verdict. The run may fault again.
OPAQUE int judge(int first, int second) {
  event(first);
  event(second);
  stepsToFailure = 1 + path % 5;
  return flip() || flip();
}

void runCatching(void (*function)(void)) {
  __try {
    function();
  } __except (1) {
    event(5000);
  }
}
#endif
