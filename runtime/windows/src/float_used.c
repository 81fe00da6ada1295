// Every object that uses floating point refers to this symbol. Its value is never read.
int _fltused;
