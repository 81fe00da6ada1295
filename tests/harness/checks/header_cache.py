#!/usr/bin/env python3
"""Checks that -fheader-cache is used when it can be, and never changes what a compile gives.

Every compile here is made with and without the cache. The exit status, the messages, the dependency file
and the bytes of the object must be the same.
"""

import sys
import unittest

from cache_cases.case import CacheCase
from cache_cases.own_entries import Messages, PreprocessorState, Reuse, Staleness
from cache_cases.sharing import CatchingUp, Demand, SharedPrefixes
from cache_cases.store import Store
from cache_cases.templates import LaterDeclarations, OwnTemplates
from common.command_line import make_parser
from common.toolchain import verify_ir

__all__ = [
    "CatchingUp",
    "Demand",
    "LaterDeclarations",
    "Messages",
    "OwnTemplates",
    "PreprocessorState",
    "Reuse",
    "SharedPrefixes",
    "Staleness",
    "Store",
]

if __name__ == "__main__":
    arguments, rest = make_parser(__doc__).parse_known_args()
    CacheCase.build = arguments.build
    verify_ir()
    unittest.main(argv=[sys.argv[0], *rest])
