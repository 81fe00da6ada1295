// Jumps that run the __finally blocks on their way, as all of this runtime's do.
#pragma once

#include <setjmp.h>
