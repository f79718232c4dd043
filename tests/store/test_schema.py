"""Every stored type, with its tag, fields, limits and defaults.

A log leaves defaults out, so changing one changes old campaigns. If this snapshot differs for a
format that is released, raise the format's number and translate the old records. Then renew it:
pytest tests/store/test_schema.py --snapshot-update
"""

import msgspec
from msgspec import inspect

from rules.model.commands import Command
from tracker.store.records import VERSION, Header, Record


def described(kind, structs):
    """Adds the structs that it meets to `structs`."""
    match kind:
        case inspect.Metadata():
            return described(kind.type, structs)
        case inspect.StructType():
            name = kind.cls.__name__
            if kind.cls not in structs:
                structs[kind.cls] = None  # It may hold itself.
                structs[kind.cls] = struct_text(kind, structs)
            return name
        case inspect.UnionType():
            return " | ".join(sorted(described(each, structs) for each in kind.types))
        case inspect.EnumType():
            return f"Enum{[member.value for member in kind.cls]}"
    parts = []
    for name, value in msgspec.structs.asdict(kind).items():
        if isinstance(value, inspect.Type):
            parts.append(described(value, structs))
        elif name == "item_types":
            parts += [described(each, structs) for each in value]
        elif value is not None:
            parts.append(f"{name}={value!r}")
    name = type(kind).__name__.removesuffix("Type")
    return f"{name}[{', '.join(parts)}]" if parts else name


def struct_text(kind, structs):
    tag = f" {kind.tag_field}={kind.tag}" if kind.tag_field else ""
    lines = [f"{kind.cls.__name__}{tag}{' as an array' if kind.array_like else ''}"]
    for field in kind.fields:
        line = f"  {field.encode_name}: {described(field.type, structs)}"
        if not field.required:
            has_factory = field.default_factory is not msgspec.NODEFAULT
            default = field.default_factory() if has_factory else field.default
            line += f" = {msgspec.json.encode(default, order='sorted').decode()}"
        lines.append(line)
    return "\n".join(lines)


def schema(*roots):
    structs = {}
    lines = [described(inspect.type_info(root), structs) for root in roots]
    return "\n".join([*lines, *sorted(structs.values())])


def test_the_stored_types_are_as_they_were(snapshot):
    assert f"format {VERSION}\n{schema(Header, Record, Command)}" == snapshot


def test_a_changed_default_shows_at_any_depth():
    def stored(speed):
        sheet = msgspec.defstruct("Sheet", [("speed", int, speed)])
        return schema(msgspec.defstruct("Added", [("sheets", dict[str, tuple[sheet | None, ...]])]))

    assert stored(30) == stored(30) != stored(20)
