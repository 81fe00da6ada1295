#!/usr/bin/env python3
"""Builds a C++ object and calls a virtual method of its second base, from libtenon-abi's plans alone.

    c++ -shared -fPIC account.cpp -o libaccount.so
    ./second_base.py /path/to/libtenon-abi.so ./libaccount.so
"""

import ctypes
import sys
from ctypes import POINTER, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

# From tenon/abi.h.
VOID, CHAR, INT, DOUBLE = 0, 2, 7, 21
CONST, VIRTUAL, PURE = 1 << 0, 1 << 12, 1 << 13
STRUCT = COMPLETE = 0


class Adjustment(ctypes.Structure):
    _fields_ = [("fixed", c_int64), ("table_pointer", c_int64), ("entry", c_int64), ("entry_size", c_uint32)]

    def apply(self, address: int) -> int:
        if self.entry_size:
            entry = ctypes.string_at(word_at(address + self.table_pointer) + self.entry, self.entry_size)
            address += int.from_bytes(entry, "little", signed=True)
        return address + int(self.fixed)


class Dispatch(ctypes.Structure):
    _fields_ = [("to_this", Adjustment), ("slot", c_uint64)]


class Handle(c_void_p):
    """A subclass, so that ctypes does not turn it into an int."""


def word_at(address: int) -> int:
    return c_size_t.from_address(address).value


class Abi:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.library.tenon_context_create.restype = Handle
        self.library.tenon_error.restype = c_char_p
        self.context = self.library.tenon_context_create(b"x86_64-pc-linux-gnu", 0)

    def call(self, name: str, *arguments: object, result: Any = Handle) -> Any:
        function = getattr(self.library, f"tenon_{name}")
        function.restype = result
        value = function(*arguments)
        if not value or value == -1:
            raise RuntimeError(self.library.tenon_error(self.context).decode())
        return value

    def builtin(self, which: int) -> Any:
        return self.call("type_builtin", self.context, which)

    def function(self, result: Handle, *parameters: Handle, flags: int = 0) -> Any:
        array = (Handle * len(parameters))(*parameters)
        return self.call("type_function", result, array, c_size_t(len(parameters)), flags)

    def struct(self, name: bytes, *bases: Handle) -> Any:
        made = self.call("class_declare", self.call("name_get", self.context, None, name), STRUCT)
        for base in bases:
            self.call("class_add_base", made, base, 0, result=ctypes.c_bool)
        return made

    def complete(self, made: Handle) -> None:
        self.call("class_complete", made, result=ctypes.c_bool)

    def find_virtual(self, method: Handle, address: int) -> tuple[int, int]:
        """Return the function that answers a virtual call on an object, and its `this`."""
        dispatch = self.call("function_dispatch", method, COMPLETE, result=POINTER(Dispatch)).contents
        this = dispatch.to_this.apply(address)
        return word_at(word_at(this) + dispatch.slot * ctypes.sizeof(c_void_p)), this


def main(abi_path: str, library_path: str) -> None:
    abi, library = Abi(abi_path), ctypes.CDLL(library_path)
    void, integer, double = (abi.builtin(which) for which in (VOID, INT, DOUBLE))
    text = abi.call("type_pointer", abi.call("type_qualified", abi.builtin(CHAR), CONST))

    named = abi.struct(b"bank::Named")
    destructor = abi.call("class_add_destructor", named, VIRTUAL)
    abi.call("class_add_method", named, b"name", abi.function(text, flags=CONST), VIRTUAL)
    abi.call("class_add_field", named, b"id", integer, c_uint64(0), 0)
    abi.complete(named)

    ledger = abi.struct(b"bank::Ledger")
    deposit = abi.call("class_add_method", ledger, b"deposit", abi.function(double, double), VIRTUAL | PURE)
    abi.call("class_add_field", ledger, b"balance", double, c_uint64(0), 0)
    abi.complete(ledger)

    account = abi.struct(b"bank::Account", named, ledger)
    constructor = abi.call("class_add_constructor", account, abi.function(void, integer, double), 0)
    abi.call("class_add_method", account, b"deposit", abi.function(double, double), 0)
    abi.complete(account)

    storage = ctypes.create_string_buffer(abi.call("type_size", abi.call("type_class", account), result=c_int64))
    address = ctypes.addressof(storage)
    symbol = abi.call("function_symbol", constructor, COMPLETE, result=c_char_p).decode()
    ctypes.CFUNCTYPE(None, c_void_p, c_int, c_double)((symbol, library))(address, 7, 100.0)
    print(f"{symbol} built {len(storage)} bytes")

    def as_base(base: Handle) -> int:
        adjustment: Adjustment = abi.call("class_base_adjustment", account, base, result=POINTER(Adjustment)).contents
        return adjustment.apply(address)

    callee, this = abi.find_virtual(deposit, as_base(ledger))
    balance = ctypes.CFUNCTYPE(c_double, c_void_p, c_double)(callee)(this, 23.5)
    print(f"through the Ledger at offset {this - address}, the balance is {balance}", flush=True)

    callee, this = abi.find_virtual(destructor, as_base(named))
    ctypes.CFUNCTYPE(None, c_void_p)(callee)(this)
    abi.library.tenon_context_destroy(abi.context)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
