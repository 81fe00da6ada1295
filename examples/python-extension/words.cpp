// A CPython extension in C++. An exception of the standard library becomes one of Python's.
#include <Python.h>

#include <stdexcept>
#include <string>

static PyObject *parse(PyObject *, PyObject *argument) {
  const char *text = PyUnicode_AsUTF8(argument);
  if (!text)
    return nullptr;
  try {
    return PyLong_FromLong(std::stol(text));
  } catch (const std::logic_error &) {
    return PyErr_Format(PyExc_ValueError, "%R is no number", argument);
  }
}

static PyMethodDef methods[] = {{"parse", parse, METH_O, "The number with which a string begins."},
                                {}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "words", nullptr, 0, methods};

PyMODINIT_FUNC PyInit_words() {
  return PyModule_Create(&definition);
}
