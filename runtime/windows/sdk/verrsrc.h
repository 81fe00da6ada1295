// The constants of a version resource.
#pragma once

#include <winver.h>
