// @try, @catch, @finally and @synchronized, on every way out, with and without C++.
// RUN: %check-linux %s -lobjc
// RUN: %cxx -x objective-c++ -O1 %s -lobjc -o %t && %t
#include "Inputs/root.h"

#include <objc/objc-sync.h>
#include <pthread.h>

// These take the place of the runtime's.
static int locksHeld;
int objc_sync_enter(id object) {
  return ++locksHeld, 0;
}
int objc_sync_exit(id object) {
  return --locksHeld, 0;
}

@interface Failure : Root
@end
@implementation Failure
@end
@interface Disaster : Failure
@end
@implementation Disaster
@end

static long steps;
static void step(int digit) {
  steps = steps * 10 + digit;
}
static void stepOnExit(int *digit) {
  step(*digit);
}
static int took(long expected) {
  const long actual = steps;
  steps = 0;
  return actual == expected;
}

static void classify(id thrown) {
  @try {
    @try {
      __attribute__((cleanup(stepOnExit))) int digit = 1;
      @throw thrown;
    } @catch (Disaster *disaster) {
      step(2);
      @throw;
    } @finally {
      step(3);
    }
  } @catch (Failure *failure) {
    step(failure == thrown ? 4 : 0);
  } @catch (...) {
    step(5);
  }
}

static int leave(int way) {
  for (int turn = 0; turn < 2; ++turn) {
    @try {
      if (way == 0)
        return 10;
      if (way == 1)
        break;
      if (way == 2)
        continue;
      if (way >= 4)
        @throw [Failure new];
    } @finally {
      __attribute__((cleanup(stepOnExit))) int digit = 2;
      step(1);
      // The exception that is passing through outlives another that is caught here.
      @try {
        if (way == 5)
          @throw [Disaster new];
      } @catch (id other) {
        step(3);
      }
      if (way == 4)
        return 30;
    }
    step(9);
  }
  return 20;
}

static void *endThread(void *result) {
  @try {
    pthread_exit(result);
  } @catch (Failure *failure) {
    step(0);
  } @finally {
    step(7);
  }
  return NULL;
}

int main(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, endThread, NULL) == 0);
  CHECK(pthread_join(thread, NULL) == 0 && took(7));

  CHECK((classify([Disaster new]), took(1234)));
  CHECK((classify([Failure new]), took(134)));
  CHECK((classify([Root new]), took(135)));
  CHECK((classify(nil), took(135)));

  CHECK(leave(0) == 10 && took(12));
  CHECK(leave(1) == 20 && took(12));
  CHECK(leave(2) == 20 && took(1212));
  CHECK(leave(3) == 20 && took(129129));
  @try {
    CHECK(leave(4) == 30 && took(12));
  } @catch (id escaped) {
    CHECK(0);
  }

  id lock = [Root new];
  @try {
    @synchronized(lock) {
      CHECK(locksHeld == 1);
      leave(5);
    }
  } @catch (Disaster *wrong) {
    step(0);
  } @catch (Failure *failure) {
    step(4);
  }
  CHECK(took(1324) && locksHeld == 0);
}
