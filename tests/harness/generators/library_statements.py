"""The statements by which a library and its program exchange values, and check them.

A `salt` says which value is meant. Both sides work it out from the keys of the model.
"""

import hashlib

from library_model import (
    SHAPES, TEMPLATE_PARAMETER, Alias, Array, Class, Container, Enumeration, Field, Function, Instance, Pointer, Record,
    Type, Variable, resolved,
)  # fmt: skip


def digest(salt: str) -> int:
    return int.from_bytes(hashlib.blake2b(salt.encode(), digest_size=8).digest())


def spell(type: Type) -> str:
    match type:
        case str():
            return type
        case Enumeration():
            return f"enum {type.name}"
        case Alias():
            return type.name
        case Record():
            return f"{type.keyword} {type.name}"
        case Class():
            # The name that a private base injects is not accessible.
            return f"lib::{type.name}"
        case Pointer():
            return f"{spell(type.target)} *"
        case Container():
            return f"std::{type.template}<{spell(type.element)}>"
        case Instance():
            return f"{type.template.name}<{spell(type.argument)}>"
    raise TypeError("an array needs a declarator")


def declare(type: Type, name: str, mode: str = "") -> str:
    if isinstance(type, Array):
        return declare(type.element, f"{name}[{type.bound if isinstance(type.bound, int) else type.bound.name}]", mode)
    return " ".join(word for word in (spell(type), mode, name) if word)


def parameter_list(function: Function, has_default: bool = False, first: str = "") -> str:
    words = [first] if first else []
    words += [declare(each.type, each.name, each.mode) for each in function.parameters]
    if function.default_argument is not None:
        words.append(f"int option = {function.default_argument}" if has_default else "int option")
    return ", ".join(words) or "void"


def head(function: Function, name: str, has_default: bool = False, first: str = "") -> str:
    declarator = f"{name}({parameter_list(function, has_default, first)})"
    declarator += " const" * function.is_const + " noexcept" * function.is_noexcept
    if function.role in ("constructor", "destructor"):
        return declarator
    return declare(function.result or "void", declarator, function.result_mode)


def literal(type: Type, salt: str, width: int = 0) -> str:
    """A value that fills the type, and is not part of the value of a wider one."""
    if isinstance(type, Enumeration):
        known = (each for each in type.enumerators if not each.is_new)
        return f"{type.name}::" * type.is_scoped + min(known, key=lambda each: digest(f"{salt} {each.key}")).name
    assert isinstance(type, str)
    number = digest(f"{salt} {SHAPES[type]}")
    if width:
        return str(number % 2**width - (0 if type.startswith("unsigned") else 2 ** (width - 1)))
    if type in ("float", "double"):
        return f"{number % 1000}.25"
    return "true" if type == "bool" else f"({type}){number | 1:#x}ull"


def components(type: Type, place: str, salt: str) -> list[tuple[Type, str, str, int]]:
    """The type, place, salt and bit width of each part of an aggregate that is exchanged."""
    match type:
        case Array():
            return [(type.element, f"{place}[{index}]", f"{salt} {index}", 0) for index in sorted({0, type.length - 1})]
        case Container(template="vector"):
            return [(type.element, f"{place}[{index}]", f"{salt} {index}", 0) for index in (0, 1)]
        case Container():
            return [(type.element, f"(*{place})", salt, 0)]
        case Pointer():
            return [(type.target, f"(*{place})", salt, 0)]
        case Instance():
            return [
                (type.argument if each.type == TEMPLATE_PARAMETER else each.type, f"{place}.{each.name}",
                 f"{salt} {each.key}", each.width)
                for each in type.template.fields
            ]  # fmt: skip
        case Record():
            fields = type.fields[:1] if type.keyword == "union" else type.fields
            return [(each.type, f"{place}.{each.name}", f"{salt} {each.key}", each.width) for each in fields]
    return []


def made_by_library(made: Record | Class) -> str:
    return f"{spell(made)}::create()" if isinstance(made, Class) and made.factory else f"make{made.key}()"


def fill(type: Type, place: str, salt: str, width: int = 0) -> list[str]:
    """An object of a class needs nothing, because its constructor gives it the only value it has."""
    start = []
    type = resolved(type)
    match type:
        case str() | Enumeration():
            return [f"{place} = {literal(type, salt, width)};"]
        case Pointer(target=Class() | Record(is_opaque=True)):
            return [f"{place} = {made_by_library(type.target)};"]
        case Pointer():
            start = [f"{place} = PROBE_NEW({spell(type.target)});"]
        case Container(template="vector"):
            start = [f"{place}.resize(2);"]
        case Container():
            start = [f"{place}.reset(new {spell(type.element)});"]
        case Record(keyword="union"):
            start = [f"probe_wipe(&{place}, sizeof {place});"]
    return start + [line for part in components(type, place, salt) for line in fill(*part)]


def check(type: Type, place: str, salt: str, width: int = 0) -> list[str]:
    start = []
    type = resolved(type)
    match type:
        case str() | Enumeration():
            return [f"CHECK({place} == {literal(type, salt, width)});"]
        case Pointer(target=Class() | Record(is_opaque=True)):
            return [f"inspect{type.target.key}({place});"]
        case Class():
            return [f"inspect{type.key}(&{place});"]
        case Container(template="vector"):
            start = [f"CHECK({place}.size() == 2);"]
    return start + [line for part in components(type, place, salt) for line in check(*part)]


def fill_member(member: Field, prefix: str) -> list[str]:
    return fill(member.type, prefix + member.name, str(member.key), member.width)


def check_member(member: Field | Variable, prefix: str) -> list[str]:
    return check(member.type, prefix + member.name, str(member.key), member.width if isinstance(member, Field) else 0)


def indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def block(opening: str, lines: list[str], closing: str = "}") -> list[str]:
    return [f"{opening} {{".lstrip(), *indented(lines), closing]


def call(function: Function, prefix: str = "", first: str = "") -> list[str]:
    """Calls the function, and checks that it ran and what it gave back."""
    before, after, arguments = [], [], [first] if first else []
    for each in function.parameters:
        name = f"argument{each.key}"
        before += [f"{declare(each.type, name, '*')} = PROBE_NEW({spell(each.type)});"]
        before += fill(each.type, f"(*{name})", f"{each.key} in")
        arguments.append(name if "*" in each.mode else f"*{name}")
        if each.mode not in ("", "const"):
            after += check(each.type, f"(*{name})", f"{each.key} {'in' if 'const' in each.mode else 'out'}")
    statement = f"{prefix}{function.name}({', '.join(arguments)});"
    if function.result:
        statement = f"{declare(function.result, 'returned', function.result_mode)} = {statement}"
        after += check(function.result, "(*returned)" if function.result_mode else "returned", str(function.key))
        if function.result_mode == "*":
            after += fill(function.result, "*(volatile __typeof__(*returned) *)returned", str(function.key))
    lines = [*before, statement, f"CHECK(probe_count({function.key}, -1) == 0);", *after]
    if function.is_noexcept or function.throws:
        return block("try", lines, "} catch (int) {}")
    return block("", lines)


def reach(function: Function) -> list[str]:
    """What an inline body does with other declarations."""
    prefix = {"friend": "self.", "free": "", "static": ""}.get(function.role, "this->")
    lines = [line for each in function.reads for line in check_member(each, prefix)]
    lines += [line for each in function.calls for line in call(each, prefix)]
    return block("[&]", lines, "}();") if function.wrapping == "lambda" else lines


def body(function: Function, start: list[str] | None = None) -> list[str]:
    """The other side of `call`."""
    if function.throws:
        return ["throw 0;"]
    lines = [*(start or []), f"probe_count({function.key}, 1);"]
    for each in function.parameters:
        place = f"(*{each.name})" if "*" in each.mode else each.name
        if "*" in each.mode:
            lines.append(f"CHECK(probe_is_aligned({each.name}, __alignof__({spell(each.type)})));")
        lines += check(each.type, place, f"{each.key} in")
        lines += fill(each.type, place, f"{each.key} out") if each.mode in ("*", "&") else []
    lines += reach(function)
    if function.is_noreturn:
        return [*lines, "probe_finish();", "__builtin_trap();"]
    if function.result and function.result_mode:
        kept = declare(function.result, "kept", function.result_mode.rstrip(" *"))
        return [*lines, f"static {kept} = {literal(resolved(function.result), str(function.key))};", "return &kept;"]
    if function.result:
        lines += [f"{declare(function.result, 'result')};", *fill(function.result, "result", str(function.key))]
        lines.append("return result;")
    return lines
