"""What the catalogues of changes are made with."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from library_model import Callbacks, Class, Composite, Field, Function, Library, Record, Template
from random_library import Maker, make_library
from random_records import Dice
from common.toolchain import TARGETS, Failure

Item = TypeVar("Item")
MAX_ATTEMPTS = 20_000
C_OR_CXX = ("c", "c++")
CXX = ("c++",)
OBJC = ("objective-c",)
LINUX = ("linux",)


class Inapplicable(Exception):
    """This library has no place for the change."""


class Editor(Maker):
    """Finds places in a library to change."""

    #: What `tenon abi diff` must name, even if it calls the change compatible.
    name_to_report = ""

    def pick(self, candidates: Iterable[Item]) -> Item:
        if not (listed := list(candidates)):
            raise Inapplicable
        return self.dice.choice(listed)

    def require(self, condition: object) -> None:
        if not condition:
            raise Inapplicable

    def insert(self, items: list[Item], item: Item) -> None:
        items.insert(self.dice.randint(0, len(items)), item)

    def swap_two(self, items: list[Item], candidates: Iterable[Item]) -> tuple[Item, Item]:
        self.require(len(listed := list(candidates)) > 1)
        first, second = self.dice.sample(listed, 2)
        here, there = items.index(first), items.index(second)
        items[here], items[there] = second, first
        return first, second

    def a_class(self, condition: Callable[[Class], object] = bool) -> Class:
        return self.pick(each for each in self.library.all(Class) if condition(each))

    def a_struct(self, condition: Callable[[Record], object] = bool) -> Record:
        structs = [each for each in self.library.all(Record) if each.keyword == "struct" and not each.is_opaque]
        return self.pick(filter(condition, structs))

    def a_member(self, condition: Callable[[Class, Function], object]) -> tuple[Class, Function]:
        classes = self.library.all(Class)
        return self.pick((made, each) for made in classes for each in made.functions if condition(made, each))

    def a_method(self, condition: Callable[[Function], object] = bool) -> tuple[Class, Function]:
        """One that is not virtual, and may be static."""
        roles = ("method", "static")
        return self.a_member(lambda _, each: each.role in roles and not each.is_virtual and condition(each))

    def a_virtual(self, condition: Callable[[Function], object] = bool) -> tuple[Class, Function]:
        return self.a_member(lambda made, each: each in made.virtuals and condition(each))

    def a_special(self, role: str, condition: Callable[[Function], object] = bool) -> tuple[Class, Function]:
        return self.a_member(lambda _, each: each.role == role and not each.is_deleted and condition(each))

    def an_exported_function(self, condition: Callable[[Function], object] = bool) -> Function:
        return self.pick(each for each in self.library.all(Function) if not each.is_inline and condition(each))

    def a_signature(self) -> Function:
        """Of a function that is called across the library's boundary."""
        functions = self.library.all(Function)
        functions += [each for made in self.library.all(Callbacks) for each in made.functions]
        functions += [each for made in self.library.all(Class) for each in made.virtuals]
        return self.pick(each for each in functions if not each.is_inline and not each.is_noreturn)

    def a_template(self, condition: Callable[[Template], object] = bool) -> Template:
        return self.pick(each for each in self.library.all(Template) if condition(each))

    def remove_function(self, function: Function, owner: Class | None = None) -> None:
        for caller in self.library.callers_of(function):
            caller.calls.remove(function)
        if owner:
            owner.members.remove(function)
            for heir in self.library.heirs_of(owner):
                for override in heir.overrides:
                    if override.method is function:
                        heir.members.remove(override)
        else:
            self.library.declarations.remove(function)

    def remove_field(self, owner: Composite, member: Field) -> None:
        for reader in self.library.readers_of(member):
            reader.reads.remove(member)
        owner.fields.remove(member)

    def move_to_library(self, function: Function) -> None:
        function.is_inline, function.wrapping, function.calls, function.reads = False, "", [], []

    def plain_virtual(self, is_pure: bool = False) -> Function:
        method = self.virtual_method(is_pure)
        method.parameters, method.result = [self.parameter(self.scalar())], self.scalar()
        return method

    def overload_of(self, method: Function) -> Function:
        parameters = [self.parameter(self.scalar()) for _ in range(len(method.parameters) + 2)]
        key, _ = self.library.identity("")
        return replace(method, key=key, parameters=parameters, is_pure=False, calls=[], reads=[])


Edit = Callable[[Editor], None]


@dataclass(frozen=True)
class ChangeKind:
    edit: Edit
    #: No valid old program at all can be harmed.
    is_harmless: bool
    languages: tuple[str, ...]
    targets: tuple[str, ...]
    container_chance: float

    @property
    def name(self) -> str:
        return self.edit.__name__


class Catalogue:
    def __init__(self, is_harmless: bool) -> None:
        self.is_harmless = is_harmless
        self.kinds: list[ChangeKind] = []

    def kind(
        self, languages: tuple[str, ...] = C_OR_CXX, targets: tuple[str, ...] = TARGETS, container_chance: float = 0.06
    ) -> Callable[[Edit], Edit]:
        """Containers are rare by default, because the standard library's headers are slow to read."""

        def add(edit: Edit) -> Edit:
            self.kinds.append(ChangeKind(edit, self.is_harmless, languages, targets, container_chance))
            return edit

        return add


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    old: Library
    new: Library
    name_to_report: str


def make_change(kind: ChangeKind, dice: Dice, is_for_windows: bool) -> Change:
    """Makes libraries until one has a place for the change."""
    language = dice.choice(kind.languages)
    for _ in range(MAX_ATTEMPTS):
        seed = dice.getrandbits(64)
        editor = Editor(dice, make_library(Dice(seed), language, is_for_windows, kind.container_chance))
        try:
            kind.edit(editor)
        except Inapplicable:
            continue
        old = make_library(Dice(seed), language, is_for_windows, kind.container_chance)
        if editor.library.is_valid():
            return Change(kind, old, editor.library, editor.name_to_report)
    raise Failure(f"no library has a place for {kind.name}")
