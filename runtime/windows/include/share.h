// What others may do with a file that is open.
#pragma once

#include <corecrt_share.h>
