"""Random small classes that hold each other, and differ in how they are copied and in who may copy them."""

from random_records import Dice

SOURCES = ("const # &", "const # &", "const # &", "# &&", "# &&", "# &", "const volatile # &", "const # &&")
#: All but the last two leave a copy or move constructor what it is.
FURTHER_PARAMETERS = (", int = 0", ", long = 0, char * = nullptr", ", ...", ", short", ", char, int = 0")
ACCESSES = ("public", "public", "protected", "private")
CLASS_COUNT = 6


def constructors(dice: Dice) -> list[str]:
    endings: dict[tuple[str, str], str] = {}
    for _ in range(dice.choice((0, 1, 1, 2, 3))):
        source, further = dice.choice(SOURCES), dice.maybe(0.35, dice.choice(FURTHER_PARAMETERS))
        can_be_defaulted = not further and source in ("const # &", "# &", "# &&")
        endings[source, further] = dice.choice(("", " = delete", *[" = default"] * 6 * can_be_defaulted))
    # Clang can overlook a user-provided copy of a const object beside these: see docs/internals/calls.md.
    provides_copy = any(source.startswith("const") and not ending for (source, _), ending in endings.items())
    return [
        f"#({source}{further}){ending};"
        for (source, further), ending in endings.items()
        if not (provides_copy and ending and source in ("# &", "const volatile # &"))
    ]


def copied_classes(dice: Dice, prefix: str) -> list[str]:
    """Each is small enough for a register, so that only its special members decide how it travels."""
    names = [f"{prefix}{index}" for index in range(CLASS_COUNT)]
    templates = dice.sample(names, 2)
    types = [name + "<int>" * (name in templates) for name in names]
    heads = [f"{'template <class> ' * (name in templates)}struct {name}" for name in names]
    lines = [f"{head};" for head in heads]
    for index, name in enumerate(names):
        members = constructors(dice)
        members += dice.sample(("# &operator=(const # &) = default;", "~#() = default;"), dice.choice((0, 0, 0, 1)))
        members = [f"{dice.choice(ACCESSES)}: {each.replace('#', name)}" for each in members]
        for other, other_type in zip(names[index + 1:], types[index + 1:]):
            every_instance = f"template <class> friend struct {other};"
            choices = (every_instance, f"friend struct {other}<char>;") if other in templates else ()
            members.append(dice.maybe(0.4, dice.choice((f"friend struct {other_type};", *choices))))

        part = dice.choice(types[:index]) if index and dice.chance(0.8) else None
        base = f" : {part}" if part and dice.chance(0.3) else ""
        if not base:
            members.append(f"public: {dice.choice(('', '', '', '', 'const ', 'mutable '))}{part or 'int'} part;")
        members.append("public: struct Inner;")
        lines.append(f"{heads[index]}{base} {{ {' '.join(members)} }}; static_assert(sizeof({types[index]}));")
        if name not in templates:
            lines.append(f"struct {name}::Inner {{ {dice.choice(types[:index + 1])} part; }};")
    return lines
