#!/usr/bin/env python3
"""Call every builtin in Clang's tables. Tenon must compile it, or refuse it with an error at the call.

Only the builtins that REFUSED matches may be refused, and only those that the tables
mark as library functions may become calls. A builtin for which no valid call is found fails the run,
unless UNCALLABLE says why there is none.
"""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common.builtin_tables import Builtin, builtins_in
from common.command_line import exit_with, make_parser
from common.screening import Candidate, Source
from common.toolchain import TARGETS, Build, Failure, run, verify_ir

REFUSED = re.compile(
    r"__(hip|opencl)_atomic_|__builtin_(ptrauth_|__(CF|NS)StringMakeConstantString|infer_alloc_token)"
)
# These need a context that a plain function does not give, and have tests of their own.
CONTEXTUAL = re.compile(r"__builtin_coro_|_+exception_(code|info)|_+abnormal_termination|__GetExceptionInfo")
# Clang rejects every call of these on the target, for the reason given.
UNCALLABLE = {
    "needs a flag that is refused": r"__builtin_(matrix_|ptrauth_(?!type_disc))",
    "is for Arm": r"_interlockedbittest\w+_(acq|nf|rel)",
    "is for 32-bit x86": r"__builtin_ia32_\w+eflags_u32",
}
# Those that C cannot call, each with its call in C++.
CXX_CALLS = {
    "__builtin_operator_new": "4",
    "__builtin_operator_delete": "nullptr",
    "__builtin_get_vtable_pointer": "&object",
    "__builtin_is_constant_evaluated": "",
    "__builtin_is_within_lifetime": "&constant",
}
CXX_PREAMBLE = "struct Dynamic { virtual void method(); } object; constexpr int constant = 1;"
RUNTIME_FUNCTIONS = {"__atomic_is_lock_free", "__cpu_indicator_init", "function", "print"}
FLAGS = ["-fms-extensions", "-Wno-implicit-function-declaration", "-std=gnu23"]

PREAMBLE = """
typedef int Ints __attribute__((ext_vector_type(4)));
typedef _Bool Mask __attribute__((ext_vector_type(4)));
struct Counted { int count; int items[] __attribute__((counted_by(count))); } *counted;
int i, *p; unsigned u; double d; void *v; _Atomic int *atomic; Ints ints; Mask mask;
float floats __attribute__((vector_size(16)));
__builtin_va_list list; __builtin_ms_va_list ms_list; char **cursor;
typedef struct File FILE;
int function(void), print(const char *, ...);
"""
# Argument lists to try on a builtin whose type says nothing of its parameters.
GUESSES = (
    "i|u|d|p|v|ints|floats|i, i|d, d|d, i|d, 3|v, 16|p, i|i, p|v, v|i, i, i|d, d, d|i, i, p|p, i, i|p, p, i|p, 5"
    "|p, i, 5|p, p, 5|p, p, p, 5|p, p, i, 0, 5, 5|p, p, p, 0, 5, 5|p, 5, 1|p, i, 5, 1|p, p, 5, 1|p, p, p, 5, 1"
    "|p, p, i, 0, 5, 5, 1|p, p, p, 0, 5, 5, 1|atomic, i|atomic, 5|atomic, i, 5|atomic, p, i, 5, 5|mask, p"
    '|mask, ints, p|mask, ints, ints, p|1, 2, 3, 4, 5, d|list, last|list|cursor, last|"a"|i, "a"|"a", "b"|v, "a"'
    '|"address"|"amd"|"avx"|L"a"|counted->items|function|function(), v'
    '|counted, print|ints, Ints|ints, ints, 0, 1|ms_list, last|atomic, 5, 1|atomic, i, 5, 1|atomic, p, i, 5, 5, 1'
).split("|")
CONSTANTS = ("4", "0", "1", "8")


def callable_builtins(table: str, prefix: str = "") -> Iterator[Builtin]:
    for builtin in builtins_in(table, prefix):
        is_for_c = re.fullmatch(r"ALL_(GNU_|MS_)?LANGUAGES|C23_LANG|CXX_LANG", builtin.languages)
        if is_for_c and not CONTEXTUAL.match(builtin.name):
            yield builtin


def arguments_for(builtin: Builtin, constant: str) -> str:
    """A constant where the signature demands one, and otherwise an object of the parameter's type."""
    arguments = []
    for parameter in builtin.parameters():
        if parameter.is_constant:
            arguments.append(constant)
        elif "&" in parameter.suffix:
            arguments.append("ms_list")
        else:
            arguments.append("v" if "*" in parameter.suffix else f"*({parameter.type} *)v")
    return ", ".join(arguments)


def candidates_for(builtin: Builtin) -> Iterator[Candidate]:
    lists = [arguments_for(builtin, constant) for constant in CONSTANTS]
    if "t" in builtin.attributes or builtin.signature[1:] == ".":
        lists = GUESSES
    elif "ia32" not in builtin.name:
        lists += ['"a"', '"a", "b"', "d", "d, d", "i, i, 0.5", "i, 16", "v, 1", "1, 2, 3, 4, 5, d"]
        lists += ['"amd"', 'L"a"', "ms_list, last", "d, v", "d, d, v", "d, v, v"]
    elif re.search("amx|prefetchi", builtin.features):
        lists += ["0", "0, 1, 2", "v, 3"]
    features = re.sub(r"[()]", "", builtin.features).replace("|", ",").replace(",64bit", "")
    target = f'__attribute__((target("{features}"))) ' if features else ""
    for number, arguments in enumerate(dict.fromkeys(lists)):
        convention = "__attribute__((ms_abi)) " if builtin.name == "__builtin_ms_va_start" else ""
        head = f"{target}{convention}void call_{builtin.name}_{number}(int last, ...)"
        yield Candidate(builtin.name, f"{head} {{ (void){builtin.name}({arguments}); }}")


def declared_functions(command: list[str], source: Path) -> set[str]:
    ir = run([*command, "-w", "-S", "-emit-llvm", source, "-o", "-"]).decode()
    return {name for name in re.findall(r"^declare [^@]*@([\w.]+)", ir, re.MULTILINE) if not name.startswith("llvm.")}


def check_cxx_calls(build: Build, target: str, directory: Path) -> None:
    calls = [
        Candidate(name, f"auto call{name}() {{ return {name}({arguments}); }}") for name, arguments in CXX_CALLS.items()
    ]
    source = Source(directory / "builtins.cpp", CXX_PREAMBLE).write(calls)
    if strangers := declared_functions([*build.tenon(target).cxx, "-std=c++26"], source) & CXX_CALLS.keys():
        raise Failure(f"calls of functions that no library has: {' '.join(sorted(strangers))}")


def check_all_are_called(target: str, builtins: list[Builtin], calls: list[Candidate]) -> None:
    called = {call.name for call in calls} | CXX_CALLS.keys()
    excused = {each.name for each in builtins if any(re.match(pattern, each.name) for pattern in UNCALLABLE.values())}
    if missed := {each.name for each in builtins} - called - excused:
        raise Failure(f"{target}: no valid call was found for: {' '.join(sorted(missed))}")
    if stale := called & excused:
        raise Failure(f"{target}: UNCALLABLE is wrong about: {' '.join(sorted(stale))}")


def check_target(build: Build, target: str, directory: Path) -> str:
    builtins = [builtin for builtin in callable_builtins("Builtins.inc") if "f" not in builtin.attributes]
    for table in ("BuiltinsX86.inc", "BuiltinsX86_64.inc"):
        builtins += callable_builtins(table, "__builtin_ia32_")
    clang, tenon = ([*compiler.cc, *FLAGS] for compiler in (build.clang(target), build.tenon(target)))
    source = Source(directory / "builtins.c", PREAMBLE)
    valid = source.valid(clang, [candidate for builtin in builtins for candidate in candidates_for(builtin)])
    calls = list({call.name: call for call in reversed(valid)}.values())
    check_all_are_called(target, builtins, calls)
    check_cxx_calls(build, target, directory)

    errors = source.errors([*tenon, "-S", "-emit-llvm", "-o", str(directory / "builtins.ll")], calls)
    for call, message in errors.items():
        if call.name not in message or not REFUSED.match(call.name):
            raise Failure(f"{call.line}\n{message}")

    compiled = [call for call in calls if call not in errors]
    library = {builtin.name.removeprefix("__builtin_") for builtin in builtins if "F" in builtin.attributes}
    ours = declared_functions(tenon, source.write(compiled))
    if strangers := ours - library - RUNTIME_FUNCTIONS:
        raise Failure(f"calls of functions that no library has: {' '.join(sorted(strangers))}")
    return f"{target}: {len(compiled)} builtins compile, {len(errors)} are refused, of {len(builtins)} in the tables"


def main() -> None:
    args = make_parser(__doc__).parse_args()
    verify_ir()
    for target in TARGETS:
        with tempfile.TemporaryDirectory() as directory:
            print(check_target(args.build, target, Path(directory)))


if __name__ == "__main__":
    exit_with(main)
