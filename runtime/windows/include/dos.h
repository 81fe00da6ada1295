// The attributes of files, and the free room of a drive.
#pragma once

#include <direct.h>
#include <io.h>
