// Files by descriptor and by name.
#pragma once

#include <corecrt_io.h>
