// Blocks of memory.
#pragma once

#include <corecrt_memory.h>
