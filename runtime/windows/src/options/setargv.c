// Linking setargv.obj or wsetargv.obj expands the wildcards in a program's arguments.
#include "../runtime.h"

const _crt_argv_mode __tenon_argument_mode = _crt_argv_expanded_arguments;
