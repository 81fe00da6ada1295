"""What the comparison must be told about an architecture's headers. Each pattern matches whole names or calls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from common.builtin_tables import Builtin


@dataclass(frozen=True)
class Architecture:
    headers: tuple[str, ...]
    flags: tuple[str, ...]
    builtins: Callable[[], list[Builtin]]
    #: Whether the processor that runs the tests has a feature.
    has_feature: Callable[[str], bool]
    #: For each way in which driver.c fills a value, the types that are filled so. The others get random bits.
    real_types: Mapping[str, str]
    #: The macros that the headers keep for themselves.
    helpers: str
    #: The parameters of the macros whose expansions do not tell them. `=TEXT` is a fixed argument, and `#` a constant.
    spelled: Mapping[str, tuple[str, ...]]
    #: The features that some intrinsics need without saying so.
    unstated_features: Mapping[str, str]
    #: The calls, as `NAME(CONSTANT, ...)`, that Clang accepts and then crashes on. Lit tests have them instead.
    clang_crashes: str
    #: `INTRINSIC PARAMETER`, for the parameters that hold indices into memory.
    indices: str
    #: The intrinsics that are not run, by the reason.
    not_run: Mapping[str, str]
    #: The calls whose machine code is rightly not Clang's, by the reason.
    deviations: Mapping[str, str]
    #: The intrinsics whose calls here Clang cannot compile for Windows.
    not_for_windows: str = ""
