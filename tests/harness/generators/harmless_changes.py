"""Changes that cannot harm any valid program that was built against the old header."""

from change_kinds import CXX, LINUX, OBJC, Catalogue, Editor
from library_model import (
    Alias, Callbacks, Class, Composite, Enumeration, Enumerator, Field, Function, ObjcClass, Pointer, Record, Template,
)  # fmt: skip

HARMLESS = Catalogue(is_harmless=True)
kind = HARMLESS.kind


def an_unreached_private_method(edit: Editor) -> tuple[Class, Function]:
    return edit.a_method(lambda each: each.access == "private" and not edit.library.callers_of(each))


def hidden_tail(edit: Editor) -> tuple[Class, list[Field]]:
    """A sealed class, and its fields after the last that programs reach."""
    made = edit.a_class(lambda each: each.is_sealed() and not each.has_virtual_base())
    tail: list[Field] = []
    for each in reversed(made.fields):
        if each.access != "private" or edit.library.readers_of(each):
            break
        tail.insert(0, each)
    return made, tail


@kind()
def add_function(edit: Editor) -> None:
    edit.library.declarations.append(edit.function())


@kind()
def add_variable(edit: Editor) -> None:
    made = edit.variable()
    # Old programs do not write to it, so the library must not expect that.
    made.type, made.is_const = edit.scalar(), True
    edit.library.declarations.append(made)


@kind()
def add_type_or_constant(edit: Editor) -> None:
    make = edit.dice.choice((edit.record, edit.union, edit.enumeration, edit.alias, edit.constant, edit.callbacks))
    edit.library.declarations.append(make())


@kind(CXX)
def add_class(edit: Editor) -> None:
    edit.library.declarations.append(edit.cxx_class())


@kind(CXX)
def add_overload(edit: Editor) -> None:
    original = edit.an_exported_function(lambda each: not each.has_c_linkage and not each.is_noreturn)
    edit.library.declarations.append(edit.overload_of(original))


@kind(CXX)
def add_method(edit: Editor) -> None:
    role = edit.dice.choice(("method", "method", "static", "friend"))
    method = edit.method(role, edit.dice.choice(("public", "private")), role == "friend" or edit.dice.chance(0.3))
    method.parameters, method.result = [edit.parameter(edit.scalar())], edit.scalar()
    edit.insert(edit.a_class().members, method)


@kind(CXX)
def add_static_member(edit: Editor) -> None:
    edit.insert(edit.a_class().statics, edit.static_member())


@kind(CXX)
def add_instantiation(edit: Editor) -> None:
    made = edit.a_template(lambda each: each.home != "header")
    edit.insert(edit.dice.choice((made.class_arguments, made.function_arguments)), "float")


@kind(CXX)
def add_noexcept(edit: Editor) -> None:
    edit.an_exported_function(lambda each: not each.is_noexcept).is_noexcept = True


@kind()
def append_enumerator(edit: Editor) -> None:
    made = edit.pick(edit.library.all(Enumeration))
    made.enumerators.append(Enumerator(*edit.library.identity("choice"), is_new=True))


@kind()
def spell_out_enumerator_values(edit: Editor) -> None:
    enumerators = edit.pick(edit.library.all(Enumeration)).enumerators
    value = -1
    for each in enumerators:
        each.value = value = value + 1 if each.value is None else each.value
    edit.dice.shuffle(enumerators)


@kind()
def rename_enumerator(edit: Editor) -> None:
    edit.pick(edit.pick(edit.library.all(Enumeration)).enumerators).name += "Renamed"


@kind()
def rename_parameter(edit: Editor) -> None:
    edit.pick(edit.pick(edit.library.functions()).parameters).name += "Renamed"


@kind()
def rename_field(edit: Editor) -> None:
    edit.pick(edit.pick(edit.library.all(Composite)).fields).name += "Renamed"


@kind(OBJC, LINUX)
def rename_ivar(edit: Editor) -> None:
    edit.pick(edit.pick(edit.library.all(ObjcClass)).fields).name += "Renamed"


@kind()
def rename_callback(edit: Editor) -> None:
    edit.pick(edit.pick(edit.library.all(Callbacks)).functions).name += "Renamed"


@kind()
def rename_typedef(edit: Editor) -> None:
    edit.pick(edit.library.all(Alias)).name += "Renamed"


@kind(("c",))
def rename_c_struct(edit: Editor) -> None:
    edit.a_struct().name += "Renamed"


@kind()
def introduce_typedef(edit: Editor) -> None:
    part = edit.pick(each for each in edit.library.typed_parts() if each.type in ("int", "unsigned", "double", "char"))
    edit.require(not (isinstance(part, Field) and part.width))
    part.type = alias = Alias(*edit.library.identity("Alias"), part.type)
    edit.library.declarations.insert(0, alias)
    edit.library.included_count += edit.dice.chance(0.5) or edit.library.included_count > 0


@kind()
def look_through_typedef(edit: Editor) -> None:
    part, alias = edit.pick((each, each.type) for each in edit.library.typed_parts() if isinstance(each.type, Alias))
    part.type = alias.type


@kind()
def make_value_parameter_const(edit: Editor) -> None:
    parameters = edit.a_signature().parameters
    edit.pick(each for each in parameters if not each.mode and each.type in ("int", "char", "double")).mode = "const"


@kind()
def reorder_functions(edit: Editor) -> None:
    declarations = edit.library.declarations
    moved = edit.pick(each for each in edit.library.all(Function) if not edit.library.callers_of(each))
    edit.require(moved is not declarations[-1])
    declarations.remove(moved)
    declarations.append(moved)


@kind(CXX)
def reorder_non_virtual_members(edit: Editor) -> None:
    made = edit.a_class()
    # A destructor may be virtual without saying so.
    edit.swap_two(made.members, (each for each in made.functions if not each.is_virtual and each.role != "destructor"))


@kind()
def move_to_included_file(edit: Editor) -> None:
    library = edit.library
    library.included_count = edit.pick(range(library.included_count + 1, len(library.declarations) + 1))


@kind()
def move_from_included_file(edit: Editor) -> None:
    edit.library.included_count = edit.pick(range(edit.library.included_count))


@kind(CXX)
def remove_unreached_private_method(edit: Editor) -> None:
    made, method = an_unreached_private_method(edit)
    edit.remove_function(method, made)


@kind(CXX)
def change_unreached_private_method(edit: Editor) -> None:
    an_unreached_private_method(edit)[1].parameters.append(edit.parameter(edit.scalar()))


@kind(CXX)
def remove_private_method_that_only_dead_code_reaches(edit: Editor) -> None:
    made, caller = an_unreached_private_method(edit)
    callee = edit.pick(each for each in caller.calls if edit.library.callers_of(each) == [caller])
    edit.remove_function(callee, made)
    edit.remove_function(caller, made)


@kind(CXX)
def remove_unreached_private_static_member(edit: Editor) -> None:
    statics = edit.a_class().statics
    unread = [each for each in statics if not edit.library.readers_of(each)]
    statics.remove(edit.pick(each for each in unread if each.access == "private"))


@kind()
def remove_inline_function(edit: Editor) -> None:
    edit.remove_function(edit.pick(each for each in edit.library.all(Function) if each.is_inline))


@kind(CXX)
def remove_inline_method(edit: Editor) -> None:
    made, method = edit.a_method(lambda each: each.is_inline and each.access == "public")
    # Programs import even the inline members of a dllimport class.
    edit.require(not (edit.library.is_for_windows and made.is_exported_whole))
    edit.remove_function(method, made)


@kind(CXX)
def remove_inline_friend(edit: Editor) -> None:
    made, friend = edit.a_member(lambda _, each: each.role == "friend")
    edit.remove_function(friend, made)


@kind(CXX)
def move_inline_method_to_library(edit: Editor) -> None:
    edit.move_to_library(edit.a_method(lambda each: each.is_inline and each.wrapping != "template")[1])


@kind(CXX)
def reach_less_from_inline_body(edit: Editor) -> None:
    function = edit.pick(each for each in edit.library.functions() if each.calls or each.reads)
    function.calls, function.reads = [], []


@kind(CXX)
def make_private_field_public(edit: Editor) -> None:
    edit.pick(each for each in edit.a_class().fields if each.access == "private").access = "public"


@kind(CXX)
def add_field_to_sealed_class(edit: Editor) -> None:
    made, tail = hidden_tail(edit)
    position = len(made.fields) - edit.dice.randint(0, len(tail))
    made.fields.insert(position, edit.field(edit.maybe_array(edit.scalar()), "private"))


@kind(CXX)
def remove_field_of_sealed_class(edit: Editor) -> None:
    made, tail = hidden_tail(edit)
    # On Windows, the most aligned field decides how much padding follows the pointer to the table.
    can_move_others = edit.library.is_for_windows and made.is_polymorphic()
    edit.remove_field(made, edit.pick(each for each in tail if isinstance(each.type, str) or not can_move_others))


@kind(CXX)
def reorder_fields_of_sealed_class(edit: Editor) -> None:
    made, tail = hidden_tail(edit)
    edit.swap_two(made.fields, tail)


@kind(CXX)
def append_virtual_to_sealed_class(edit: Editor) -> None:
    made = edit.a_class(lambda each: each.is_sealed() and each.virtuals)
    made.members.append(edit.plain_virtual())


@kind()
def change_opaque_struct(edit: Editor) -> None:
    made = edit.pick(each for each in edit.library.all(Record) if each.is_opaque)
    edit.insert(made.fields, edit.field(edit.scalar()))


@kind(CXX)
def change_pimpl(edit: Editor) -> None:
    targets = [each.type.target for each in edit.a_class().fields if isinstance(each.type, Pointer)]
    made = edit.pick(each for each in targets if isinstance(each, Record) and each.is_opaque)
    made.fields.insert(0, edit.field(edit.scalar()))


@kind(CXX)
def add_method_to_struct(edit: Editor) -> None:
    edit.a_struct().extra_member = "int size() const { return sizeof(@); }"


@kind(CXX)
def instantiate_template_in_library(edit: Editor) -> None:
    edit.pick(each for each in edit.library.all(Template) if each.home == "header").home = "extern"


@kind(CXX)
def change_default_argument(edit: Editor) -> None:
    function = edit.pick(each for each in edit.library.functions() if each.access == "public")
    edit.require(function.default_argument is not None)
    function.default_argument = edit.dice.randint(10, 99)
    edit.name_to_report = function.name
