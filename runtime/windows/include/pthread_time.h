// Empty: mingw-w64's <time.h> includes this for POSIX clocks, which the UCRT does not have.
