AC_INIT([area], [1])
AC_PROG_CC
AC_PROG_CXX
AC_CHECK_SIZEOF([long])
AC_CHECK_FUNCS([puts frobnicate])
AC_CONFIG_FILES([settings.mk])
AC_OUTPUT
