"""Writes a batch of random programs as two modules of IR, whose functions and variables use each other's."""

from dataclasses import dataclass
from random import Random

from common.toolchain import TRIPLES
from ir_functions import FunctionWriter
from ir_memory import ARENA
from ir_signatures import Signature, random_signature
from ir_types import Type, constant, random_type

FUNCTIONS_IN_PROGRAM = 5
LINKAGES = ("", "dso_local", "hidden", "protected", "weak", "weak_odr", "internal", "private")
THREAD_MODELS = ("thread_local", "thread_local(localdynamic)", "thread_local(initialexec)", "thread_local(localexec)")
PRELUDE = f"""target triple = "{TRIPLES['linux']}"
@_ZTIi = external constant ptr
@_ZTIl = external constant ptr
declare i32 @__gxx_personality_v0(...)
declare void @report()
declare void @fill(ptr, i64)
declare i64 @digest(ptr, i64)
declare i64 @mix(i32, i32, i32, i32, i32, i32, i32, i32)
declare void @showList(ptr, ptr)
declare i32 @throwSome(i32)
declare i64 @catchIt(ptr)"""


@dataclass(frozen=True)
class Setting:
    """What the flags of a C compile would have put in the IR."""

    is_shared: bool
    features: str
    attributes: list[str]
    module_flags: tuple[tuple[str, int], ...]


class Modules:
    def __init__(self, seeds: range, setting: Setting) -> None:
        self.setting = setting
        self.halves = [PRELUDE], [PRELUDE]
        #: For each seed, the function and the value that each element of `@seen` shows.
        self.sites = {seed: self.add_program(seed) for seed in seeds}
        rows = [f"{{i64 {seed}, i64 {len(self.sites[seed])}, ptr @f{seed}_0}}" for seed in seeds] + ["zeroinitializer"]
        table = ", ".join(f"{{i64, i64, ptr}} {row}" for row in rows)
        self.halves[0].append(f"@programs = constant [{len(rows)} x {{i64, i64, ptr}}] [{table}]")
        seen = f"[{max(map(len, self.sites.values()))} x i128]"
        self.halves[0].append(f"@seen = global {seen} zeroinitializer")
        self.halves[1].append(f"@seen = external global {seen}")
        for half in self.halves:
            half.append(f"!llvm.module.flags = !{{{', '.join(f'!{n}' for n in range(len(setting.module_flags)))}}}")
            for number, (flag, value) in enumerate(setting.module_flags):
                half.append(f'!{number} = !{{i32 7, !"{flag}", i32 {value}}}')

    def add_variable(self, chance: Random, name: str, home: int, model: str) -> tuple[Type, str, bool]:
        """Return its type, its name, and whether the other half can use it."""
        type_, linkage = random_type(chance), chance.choice(LINKAGES)
        value = chance.choice((constant(chance, type_), constant(chance, type_), "zeroinitializer"))
        linkage = "common" if value == "zeroinitializer" and not model and chance.random() < 0.3 else linkage
        self.halves[home].append(f"@{name} = {linkage} {model} global {type_} {value}{', comdat' * ('odr' in linkage)}")
        self.halves[home].append(f"${name} = comdat any" * ("odr" in linkage))
        if linkage in ("internal", "private") and chance.random() < 0.5:
            self.halves[home].append(f"@{name}_alias = {model} alias {type_}, ptr @{name}")
            name, linkage = f"{name}_alias", ""
        # LLVM gives no type to the symbol of a hidden thread-local variable that is declared and not used.
        visibility = linkage if linkage in ("hidden", "protected") and not model else ""
        self.halves[1 - home].append(f"@{name} = external {visibility} {model} global {type_}")
        return type_, f"@{name}", linkage not in ("internal", "private")

    def add_program(self, seed: int) -> list[str]:
        chance = Random(seed)
        signatures = [Signature("ccc", None, (), ())]
        while len(signatures) < FUNCTIONS_IN_PROGRAM:
            repeats = len(signatures) > 1 and signatures[-1].allows_tail_call and chance.random() < 0.5
            signatures.append(signatures[-1] if repeats else random_signature(chance))
        functions = [(f"@f{seed}_{number}", each) for number, each in enumerate(signatures)]
        models = ["", "", "", *chance.choices(THREAD_MODELS[: 3 if self.setting.is_shared else 4], k=2)] * 2
        variables = [self.add_variable(chance, f"g{seed}_{n}", n % 2, model) for n, model in enumerate(models)]
        for half in self.halves:
            half.append(f"@arena{seed} = internal global [{ARENA} x i8] zeroinitializer, align 16")
        sites: list[str] = []
        for number, (symbol, signature) in enumerate(functions):
            writer, home, first = FunctionWriter(chance, self.setting.features, sites), number % 2, len(sites)
            writer.symbol, writer.signature, writer.callees = symbol, signature, functions[number + 1:]
            writer.arenas, writer.thread_locals = [f"@arena{seed}"], []
            for index, (type_, name, is_exported) in enumerate(variables):
                if is_exported or index % 2 == home:
                    (writer.thread_locals if models[index] else writer.variables).append((type_, name))
            body = writer.write_body()
            sites[first:] = [f"{name} of {symbol}" for name in sites[first:]]
            parameters = [f"{each} %p{index}" for index, each in enumerate(signature.parameters)]
            head = f"{signature.head} {symbol}({', '.join(parameters + ['...'] * bool(signature.variadic))})"
            linkage = chance.choice(("", "dso_local", "weak", "weak_odr"))
            group = "comdat" * ("odr" in linkage)
            self.halves[home].append(f"${symbol[1:]} = comdat any" * bool(group))
            # LLVM's back end saves no SSE register for `va_arg` if it probes the stack in a loop.
            chosen = [each for each in self.setting.attributes if not (signature.variadic and "probe" in each)]
            attributes = f'{" ".join(chosen)} "target-features"="{self.setting.features}" {group}'
            self.halves[home].append(f"define {linkage} {head} {attributes} personality ptr @__gxx_personality_v0 {{")
            self.halves[home].append(f"{body}\n}}")
            self.halves[1 - home].append(f"declare {head} {'nonlazybind' * (chance.random() < 0.2)}")
        return sites
