#define SIDES 4
