"""Changes that may harm old programs. Whether one does is found by running the program."""

from collections.abc import Iterable

from change_kinds import CXX, LINUX, OBJC, Catalogue, Editor
from library_model import (
    SHAPES, Alias, Array, Base, Callbacks, Class, Constant, Container, Enumeration, Enumerator, Field, Function,
    Instance, ObjcClass, Override, Parameter, Pointer, Record, Variable,
)  # fmt: skip

RISKY = Catalogue(is_harmless=False)
kind = RISKY.kind


def other_scalar(edit: Editor, scalar: object) -> str:
    edit.require(isinstance(scalar, str) and scalar in SHAPES)
    return edit.pick(each for each in SHAPES if SHAPES[each] != SHAPES[str(scalar)])


def retype(edit: Editor, parts: Iterable[Field | Parameter | Variable | Alias]) -> None:
    part = edit.pick(each for each in parts if isinstance(each.type, str) and not getattr(each, "width", 0))
    part.type = other_scalar(edit, part.type)


def grow(edit: Editor, candidates: Iterable[object]) -> None:
    made = edit.pick(each for each in candidates if isinstance(each, Record) and not each.is_opaque)
    edit.require(made.keyword == "struct")
    edit.insert(made.fields, edit.field(edit.scalar()))


def add_private_field(edit: Editor, made: Class) -> None:
    made.fields.append(edit.field(edit.scalar() if edit.dice.chance(0.5) else Array("long long", 2), "private"))


def is_passed_by_value(edit: Editor, made: Record | Class) -> bool:
    functions = [each for each in edit.library.functions() if not each.is_inline]
    parameters = [each for function in functions for each in function.parameters if not each.mode]
    return any(each.result is made for each in functions) or any(each.type is made for each in parameters)


def remove_reached_private_method(edit: Editor, roles: tuple[str, ...], wrappings: tuple[str, ...] = ("",)) -> None:
    def is_reached_only_so(method: Function) -> bool:
        callers = edit.library.callers_of(method)
        is_reached = any(each.access != "private" for each in callers)
        return is_reached and all(each.role in roles and each.wrapping in wrappings for each in callers)

    made, method = edit.a_method(lambda each: not each.is_inline and is_reached_only_so(each))
    edit.remove_function(method, made)


# Structs, unions, enumerations and typedefs


@kind()
def insert_field(edit: Editor) -> None:
    grow(edit, edit.library.declarations)


@kind()
def append_small_field(edit: Editor) -> None:
    """It often fits in padding, where the library finds no value."""
    edit.a_struct().fields.append(edit.dice.choice((edit.field("char"), edit.bit_field())))


@kind()
def remove_field(edit: Editor) -> None:
    made = edit.a_struct(lambda each: len(each.fields) > 1)
    edit.remove_field(made, edit.pick(made.fields))


@kind()
def swap_fields(edit: Editor) -> None:
    fields = edit.a_struct().fields
    edit.swap_two(fields, fields)


@kind()
def swap_fields_of_one_type(edit: Editor) -> None:
    fields = edit.a_struct().fields
    model = edit.pick(fields)
    edit.swap_two(fields, (each for each in fields if (each.type, each.width) == (model.type, model.width)))


@kind()
def retype_field(edit: Editor) -> None:
    retype(edit, edit.a_struct().fields)


@kind()
def resize_bit_field(edit: Editor) -> None:
    edit.pick(each for each in edit.a_struct().fields if each.width).width += edit.dice.choice((-1, 1))


@kind()
def resize_array(edit: Editor) -> None:
    array = edit.pick(each.type for each in edit.a_struct().fields if isinstance(each.type, Array))
    array.bound = array.length + edit.dice.randint(1, 3)


@kind()
def change_constant_that_bounds_array(edit: Editor) -> None:
    edit.pick(each for each in edit.library.all(Constant) if edit.library.mentions(each)).value += 2


@kind()
def change_constant(edit: Editor) -> None:
    own = edit.library.declarations[edit.library.included_count:]
    made = edit.pick(each for each in own if isinstance(each, Constant) and not edit.library.mentions(each))
    made.value += edit.dice.randint(1, 100)
    edit.name_to_report = made.name


@kind()
def change_packing(edit: Editor) -> None:
    made = edit.a_struct(lambda each: len(each.fields) > 1)
    made.packing = 0 if made.packing else edit.dice.choice((1, 2))


@kind()
def raise_alignment(edit: Editor) -> None:
    edit.a_struct(lambda each: not each.alignment).alignment = 16


@kind()
def add_union_member(edit: Editor) -> None:
    made = edit.pick(each for each in edit.library.all(Record) if each.keyword == "union")
    made.fields.append(edit.field(Array(edit.scalar(), edit.dice.randint(1, 6))))


@kind()
def grow_struct_behind_pointer(edit: Editor) -> None:
    grow(edit, (each.target for each in edit.library.types() if isinstance(each, Pointer)))


@kind()
def grow_struct_in_included_file(edit: Editor) -> None:
    grow(edit, edit.library.declarations[: edit.library.included_count])


@kind(CXX, container_chance=1)
def grow_container_element(edit: Editor) -> None:
    types = edit.library.types()
    grow(edit, (each.element for each in types if isinstance(each, Container) and each.element not in types))


@kind(CXX)
def grow_template_argument(edit: Editor) -> None:
    grow(edit, (each.argument for each in edit.library.types() if isinstance(each, Instance)))


@kind(CXX)
def give_struct_special_member(edit: Editor) -> None:
    made = edit.a_struct(lambda each: is_passed_by_value(edit, each))
    made.extra_member = edit.dice.choice(("@() {}", "~@() {}"))


@kind()
def insert_enumerator(edit: Editor) -> None:
    enumerators = edit.pick(edit.library.all(Enumeration)).enumerators
    enumerators.insert(edit.dice.randrange(len(enumerators)), Enumerator(*edit.library.identity("choice"), is_new=True))


@kind()
def swap_enumerators(edit: Editor) -> None:
    enumerators = edit.pick(edit.library.all(Enumeration)).enumerators
    edit.swap_two(enumerators, enumerators)


@kind()
def renumber_enumerator(edit: Editor) -> None:
    edit.pick(edit.pick(edit.library.all(Enumeration)).enumerators).value = edit.dice.randint(50, 100)


@kind(targets=LINUX)
def append_wide_enumerator(edit: Editor) -> None:
    made = edit.pick(each for each in edit.library.all(Enumeration) if not each.underlying and not each.is_scoped)
    made.enumerators.append(Enumerator(*edit.library.identity("choice"), 1 << 40, is_new=True))


@kind()
def resize_enumeration(edit: Editor) -> None:
    made = edit.pick(edit.library.all(Enumeration))
    if edit.library.is_cxx:
        made.underlying = edit.pick(each for each in ("unsigned char", "long long") if each != made.underlying)
    else:
        made.is_packed = True


@kind()
def retype_typedef(edit: Editor) -> None:
    retype(edit, edit.library.all(Alias))


# Functions, callbacks and variables


@kind()
def remove_function(edit: Editor) -> None:
    edit.remove_function(edit.an_exported_function())


@kind()
def make_function_inline(edit: Editor) -> None:
    made = edit.an_exported_function(lambda each: not each.is_noreturn)
    made.is_inline, made.has_c_linkage = True, False


@kind()
def stop_exporting_function(edit: Editor) -> None:
    made = edit.an_exported_function(lambda each: not edit.library.callers_of(each))
    made.is_exported = False
    edit.name_to_report = made.name


@kind()
def insert_parameter(edit: Editor) -> None:
    edit.insert(edit.a_signature().parameters, edit.parameter(edit.scalar()))


@kind()
def remove_parameter(edit: Editor) -> None:
    parameters = edit.a_signature().parameters
    parameters.remove(edit.pick(parameters))


@kind()
def retype_parameter(edit: Editor) -> None:
    retype(edit, edit.a_signature().parameters)


@kind()
def swap_parameters(edit: Editor) -> None:
    """Those of one shape are left alone, because no header could tell that from renaming them."""
    parameters = edit.a_signature().parameters
    first, second = edit.swap_two(parameters, (each for each in parameters if each.type in SHAPES and not each.mode))
    edit.require(SHAPES[str(first.type)] != SHAPES[str(second.type)])


@kind()
def pass_by_address(edit: Editor) -> None:
    by_value = [each for each in edit.a_signature().parameters if isinstance(each.type, Record) and not each.mode]
    edit.pick(by_value).mode = "const &" if edit.library.is_cxx else "const *"


@kind()
def write_through_const_parameter(edit: Editor) -> None:
    parameter = edit.pick(each for each in edit.an_exported_function().parameters if "const" in each.mode)
    parameter.mode = parameter.mode.removeprefix("const ")


@kind()
def retype_result(edit: Editor) -> None:
    made = edit.a_signature()
    made.result = other_scalar(edit, made.result)


@kind()
def return_pointer_to_const(edit: Editor) -> None:
    edit.an_exported_function(lambda each: each.result_mode == "*").result_mode = "const *"


@kind()
def change_calling_convention(edit: Editor) -> None:
    made = edit.an_exported_function(lambda each: each.parameters and not each.is_noreturn)
    edit.require(all(isinstance(each, str) for each in (made.result or "", *(each.type for each in made.parameters))))
    made.has_foreign_convention = True


@kind()
def return_from_noreturn_function(edit: Editor) -> None:
    edit.an_exported_function(lambda each: each.is_noreturn).is_noreturn = False


@kind(CXX)
def throw_from_noexcept_function(edit: Editor) -> None:
    made = edit.pick(each for each in edit.library.functions() if each.is_noexcept and each.access == "public")
    made.is_noexcept, made.throws = False, True


@kind(CXX)
def change_linkage(edit: Editor) -> None:
    made = edit.an_exported_function()
    made.has_c_linkage = not made.has_c_linkage


@kind(CXX)
def add_defaulted_parameter(edit: Editor) -> None:
    edit.an_exported_function(lambda each: each.default_argument is None).default_argument = 0


@kind(CXX)
def change_inline_namespace(edit: Editor) -> None:
    edit.library.inline_namespace = "v2"


@kind()
def retype_callback_parameter(edit: Editor) -> None:
    retype(edit, edit.pick(edit.pick(edit.library.all(Callbacks)).functions).parameters)


@kind()
def swap_callbacks_in_table(edit: Editor) -> None:
    functions = edit.pick(each for each in edit.library.all(Callbacks) if each.is_table).functions
    edit.swap_two(functions, functions)


@kind()
def append_callback_to_table(edit: Editor) -> None:
    made = edit.pick(each for each in edit.library.all(Callbacks) if each.is_table)
    made.functions.append(Function(*edit.library.identity("callback"), "callback"))


@kind()
def remove_variable(edit: Editor) -> None:
    edit.library.declarations.remove(edit.pick(edit.library.all(Variable)))


@kind()
def stop_exporting_variable(edit: Editor) -> None:
    made = edit.pick(edit.library.all(Variable))
    made.is_exported = False
    edit.name_to_report = made.name


@kind()
def retype_variable(edit: Editor) -> None:
    retype(edit, edit.library.all(Variable))


@kind()
def make_variable_const(edit: Editor) -> None:
    edit.pick(each for each in edit.library.all(Variable) if each.type in SHAPES and not each.is_const).is_const = True


@kind(targets=LINUX)
def make_variable_thread_local(edit: Editor) -> None:
    edit.pick(each for each in edit.library.all(Variable) if not each.is_const).is_thread_local = True


# The layout of classes


@kind(CXX)
def add_private_field_to_class(edit: Editor) -> None:
    add_private_field(edit, edit.a_class(lambda each: not each.factory))


@kind(CXX)
def add_field_in_tail_padding(edit: Editor) -> None:
    made = edit.a_class(lambda each: each.is_derivable() and len(each.fields) > 1)
    edit.require(made.fields[-1].type in ("bool", "char", "unsigned char", "short", "unsigned short"))
    made.fields.append(edit.field("char", "private"))


@kind(CXX)
def grow_class_that_is_only_a_base(edit: Editor) -> None:
    add_private_field(edit, edit.a_class(lambda each: each.is_derivable() and not each.is_constructible()))


@kind(CXX)
def grow_class_with_inline_factory(edit: Editor) -> None:
    add_private_field(edit, edit.a_class(lambda each: each.factory == "inline"))


@kind(CXX)
def grow_factory_class_that_can_be_copied(edit: Editor) -> None:
    add_private_field(edit, edit.a_class(lambda each: each.factory == "library" and each.is_copyable()))


@kind(CXX)
def grow_factory_class_that_can_be_deleted(edit: Editor) -> None:
    made = edit.a_class(lambda each: each.factory == "library" and each.access_of("destructor") == "public")
    edit.require(not made.is_copyable())
    made.fields.insert(0, edit.field(Array("long long", 2), "private"))


@kind(CXX)
def move_reached_field_of_sealed_class(edit: Editor) -> None:
    made = edit.a_class(lambda each: each.is_sealed() and all(member.access == "private" for member in each.fields))
    edit.require(any(edit.library.readers_of(each) for each in made.fields))
    made.fields.insert(0, edit.field(Array("long long", 2), "private"))


@kind(CXX)
def grow_sealed_class_before_its_virtual_base(edit: Editor) -> None:
    """Programs know where the virtual bases of a final class are."""
    add_private_field(edit, edit.a_class(lambda each: each.is_sealed() and each.is_final and each.has_virtual_base()))


@kind(CXX)
def swap_private_fields(edit: Editor) -> None:
    fields = edit.a_class().fields
    edit.swap_two(fields, (each for each in fields if each.access == "private"))


@kind(CXX)
def retype_private_field(edit: Editor) -> None:
    retype(edit, (each for each in edit.a_class().fields if each.access == "private"))


@kind(CXX)
def remove_private_field(edit: Editor) -> None:
    made = edit.a_class()
    edit.remove_field(made, edit.pick(each for each in made.fields if each.access == "private"))


@kind(CXX)
def add_base(edit: Editor) -> None:
    classes = edit.library.all(Class)
    made = edit.pick(classes)
    edit.insert(made.bases, Base(edit.pick(classes[: classes.index(made)]), edit.dice.chance(0.2)))


@kind(CXX)
def remove_base(edit: Editor) -> None:
    bases = edit.a_class().bases
    bases.remove(edit.pick(bases))


@kind(CXX)
def swap_bases(edit: Editor) -> None:
    bases = edit.a_class().bases
    edit.swap_two(bases, bases)


@kind(CXX)
def toggle_virtual_base(edit: Editor) -> None:
    base = edit.pick(edit.a_class().bases)
    base.is_virtual = not base.is_virtual


# Virtual functions


@kind(CXX)
def insert_virtual(edit: Editor) -> None:
    made, method = edit.a_virtual()
    made.members.insert(made.members.index(method), edit.plain_virtual())


@kind(CXX)
def append_virtual_to_derivable_class(edit: Editor) -> None:
    made = edit.a_class(lambda each: each.is_derivable() and each.virtuals)
    made.members.append(edit.plain_virtual(is_pure=edit.dice.chance(0.4)))


@kind(CXX)
def append_virtual_to_final_class(edit: Editor) -> None:
    """An inline constructor gives objects the table that the program made."""
    made = edit.a_class(lambda each: each.is_final and each.is_constructible() and each.virtuals)
    made.members.append(edit.plain_virtual())


@kind(CXX)
def append_virtual_overload_to_sealed_class(edit: Editor) -> None:
    made = edit.a_class(lambda each: each.is_sealed())
    made.members.append(edit.overload_of(edit.pick(made.virtuals)))


@kind(CXX, ("windows",))
def declare_non_virtual_overload_first(edit: Editor) -> None:
    """Microsoft's tables are ordered by the first declaration of each name."""
    made = edit.a_class(lambda each: len(each.virtuals) > 1)
    overload = edit.overload_of(made.virtuals[-1])
    overload.is_virtual = False
    made.members.insert(0, overload)


@kind(CXX)
def add_first_virtual(edit: Editor) -> None:
    edit.a_class(lambda each: not each.is_polymorphic()).members.append(edit.plain_virtual())


@kind(CXX)
def remove_virtual(edit: Editor) -> None:
    made, method = edit.a_virtual()
    edit.remove_function(method, made)


@kind(CXX)
def remove_last_private_virtual(edit: Editor) -> None:
    made, method = edit.a_virtual(lambda each: each.access == "private")
    edit.require(method is made.virtuals[-1])
    edit.remove_function(method, made)


@kind(CXX)
def rename_virtual(edit: Editor) -> None:
    edit.a_virtual()[1].name += "Renamed"


@kind(CXX)
def swap_virtuals(edit: Editor) -> None:
    made = edit.a_class()
    edit.swap_two(made.members, made.virtuals)


@kind(CXX)
def retype_pure_virtual_parameter(edit: Editor) -> None:
    retype(edit, edit.a_virtual(lambda each: each.is_pure)[1].parameters)


@kind(CXX)
def make_virtual_pure(edit: Editor) -> None:
    method = edit.a_virtual(lambda each: not each.is_pure and not each.is_inline)[1]
    method.is_pure = True


@kind(CXX)
def make_method_virtual(edit: Editor) -> None:
    made, method = edit.a_method(lambda each: each.role == "method" and each.access == "public" and not each.wrapping)
    edit.require(method.default_argument is None)
    method.is_virtual = True


@kind(CXX)
def make_virtual_final(edit: Editor) -> None:
    made, method = edit.a_virtual(lambda each: not each.is_pure)
    edit.require(made.is_derivable())
    method.is_final = True


@kind(CXX)
def make_class_final(edit: Editor) -> None:
    edit.a_class(lambda each: each.is_derivable() and each.is_constructible() and each.virtuals).is_final = True


@kind(CXX)
def remove_override(edit: Editor) -> None:
    made = edit.a_class()
    made.members.remove(edit.pick(each for each in made.overrides if not each.is_inline))


@kind(CXX)
def add_override(edit: Editor) -> None:
    made = edit.a_class()
    taken = made.virtuals + [each.method for each in made.overrides]
    edit.insert(made.members, Override(edit.pick(each for each in made.all_virtuals() if each not in taken), False))


@kind(CXX)
def make_destructor_virtual(edit: Editor) -> None:
    made, destructor = edit.a_special("destructor")
    edit.require(not made.has_virtual_destructor())
    destructor.is_virtual = True


# Special members and allocation


@kind(CXX)
def add_destructor(edit: Editor) -> None:
    made = edit.a_class(lambda each: not each.special("destructor"))
    edit.require(made.special("copy") or is_passed_by_value(edit, made))
    made.members.append(edit.special("destructor", 0.4))
    made.is_counted = made.special("copy") is not None


@kind(CXX)
def add_copy_constructor(edit: Editor) -> None:
    made = edit.a_class(lambda each: not each.special("copy") and is_passed_by_value(edit, each))
    made.members.append(edit.special("copy", 0.4))


@kind(CXX)
def remove_special_member(edit: Editor) -> None:
    made, member = edit.a_special(edit.dice.choice(("copy", "destructor")), lambda each: each.access == "public")
    # Ceasing to count is a change of behaviour, which must not be all that the program sees.
    edit.require(not (made.is_counted and member.is_inline))
    made.members.remove(member)
    made.is_counted = False


@kind(CXX)
def make_special_member_inline(edit: Editor) -> None:
    role = edit.dice.choice(("constructor", "copy", "destructor"))
    edit.a_special(role, lambda each: not each.is_inline)[1].is_inline = True


@kind(CXX)
def make_private_constructor_of_inline_factory_inline(edit: Editor) -> None:
    made, constructor = edit.a_special("constructor", lambda each: not each.is_inline)
    edit.require(made.factory == "inline")
    constructor.is_inline = True


@kind(CXX)
def add_class_allocator(edit: Editor) -> None:
    edit.a_class(lambda each: not each.allocator and not each.is_sealed()).allocator = edit.pick(("inline", "library"))


@kind(CXX)
def remove_class_allocator(edit: Editor) -> None:
    edit.a_class(lambda each: each.allocator).allocator = ""


# The symbols of members, and what inline bodies reach


@kind(CXX)
def remove_method(edit: Editor) -> None:
    made, method = edit.a_method(lambda each: not each.is_inline and each.access != "private")
    edit.remove_function(method, made)


@kind(CXX, ("windows",))
def remove_inline_method_of_imported_class(edit: Editor) -> None:
    made, method = edit.a_method(lambda each: each.is_inline and each.access == "public")
    edit.require(made.is_exported_whole)
    edit.remove_function(method, made)


@kind(CXX)
def remove_private_method_reached_by_inline_method(edit: Editor) -> None:
    remove_reached_private_method(edit, ("method", "static"))


@kind(CXX)
def remove_private_method_reached_by_friend(edit: Editor) -> None:
    remove_reached_private_method(edit, ("friend",))


@kind(CXX)
def remove_private_method_reached_by_special_member(edit: Editor) -> None:
    remove_reached_private_method(edit, ("constructor", "copy", "destructor"))


@kind(CXX)
def remove_private_method_reached_by_lambda_or_template(edit: Editor) -> None:
    remove_reached_private_method(edit, ("method", "static", "friend"), ("lambda", "template"))


@kind(CXX)
def remove_private_method_reached_in_two_steps(edit: Editor) -> None:
    def is_reached_so(method: Function) -> bool:
        callers = edit.library.callers_of(method)
        return bool(callers) and all(each.access == "private" and edit.library.callers_of(each) for each in callers)

    made, method = edit.a_method(lambda each: not each.is_inline and is_reached_so(each))
    edit.remove_function(method, made)


@kind(CXX)
def retype_reached_private_method(edit: Editor) -> None:
    method = edit.a_method(lambda each: not each.is_inline and edit.library.callers_of(each))[1]
    method.result = other_scalar(edit, method.result)


@kind(CXX)
def remove_reached_static_member(edit: Editor) -> None:
    statics = edit.a_class().statics
    statics.remove(member := edit.pick(each for each in statics if edit.library.readers_of(each)))
    for reader in edit.library.readers_of(member):
        reader.reads.remove(member)


@kind(CXX)
def toggle_method_const(edit: Editor) -> None:
    method = edit.a_method(lambda each: each.role == "method" and not each.is_inline and each.access == "public")[1]
    method.is_const = not method.is_const


@kind(CXX)
def make_method_static(edit: Editor) -> None:
    method = edit.a_method(lambda each: each.role == "method" and not each.is_inline and each.access == "public")[1]
    method.role, method.is_const = "static", False


@kind(CXX)
def make_method_public(edit: Editor) -> None:
    """Microsoft's symbols say what access a member has."""
    edit.a_method(lambda each: each.access == "protected" or edit.library.callers_of(each))[1].access = "public"


@kind(CXX)
def swap_class_keyword(edit: Editor) -> None:
    made = edit.a_class()
    made.keyword = "struct" if made.keyword == "class" else "class"


# Type information, exceptions and templates


@kind(CXX)
def export_members_but_not_tables(edit: Editor) -> None:
    edit.require(edit.library.hides_symbols)
    edit.a_class(lambda each: each.is_exported_whole and each.is_polymorphic()).is_exported_whole = False


@kind(CXX)
def rename_exception(edit: Editor) -> None:
    edit.a_class(lambda each: each.is_thrown).name += "Renamed"


@kind(CXX)
def make_base_of_exception_private(edit: Editor) -> None:
    made = edit.a_class(lambda each: each.is_thrown and not each.has_virtual_base())
    edit.require(not edit.library.heirs_of(made) and not any(each.allocator for each in made.lineage()))
    edit.pick(made.bases).access = "private"


@kind(CXX)
def remove_class_instantiation(edit: Editor) -> None:
    arguments = edit.a_template(lambda each: each.home != "header").class_arguments
    arguments.remove(edit.pick(arguments))


@kind(CXX)
def remove_function_instantiation(edit: Editor) -> None:
    arguments = edit.a_template(lambda each: each.home != "header").function_arguments
    arguments.remove(edit.pick(arguments))


@kind(CXX)
def leave_instantiation_to_programs(edit: Editor) -> None:
    edit.a_template(lambda each: each.home != "header").home = "header"


@kind(CXX)
def remove_member_of_instantiated_template(edit: Editor) -> None:
    edit.a_template(lambda each: each.home != "header").has_setter = False


@kind(CXX)
def add_field_to_template(edit: Editor) -> None:
    edit.insert(edit.a_template().fields, edit.field(edit.scalar()))


# Objective-C


@kind(OBJC, LINUX)
def insert_ivar(edit: Editor) -> None:
    edit.insert(edit.pick(edit.library.all(ObjcClass)).fields, edit.field(edit.scalar(), "private"))


@kind(OBJC, LINUX)
def swap_ivars(edit: Editor) -> None:
    fields = edit.pick(edit.library.all(ObjcClass)).fields
    edit.swap_two(fields, fields)


@kind(OBJC, LINUX)
def retype_ivar(edit: Editor) -> None:
    retype(edit, edit.pick(edit.library.all(ObjcClass)).fields)
