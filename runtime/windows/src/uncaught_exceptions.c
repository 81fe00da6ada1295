// Wine 8's UCRT lacks this function, which a program that is built with /MT would take from it.
int *__processing_throw(void);

int __uncaught_exceptions(void) {
  return *__processing_throw();
}
