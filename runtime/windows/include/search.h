// Sorting and searching.
#pragma once

#include <corecrt_search.h>
