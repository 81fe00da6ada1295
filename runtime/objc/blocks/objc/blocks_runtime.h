// GNUstep's headers include this under -fblocks, and GCC's runtime lacks it.
#include <Block.h>
