"""YAML as plain lists, tables and text, within limits. No tag is acted on."""

import yaml

from rules.refusal import Refusal

Data = str | list["Data"] | dict[str, "Data"]

MOST_CHARACTERS = 500_000  # of YAML in one file
DEEPEST = 10


def parse_yaml(text: str, first_line: int) -> list[Data]:
    """Returns each document. Every scalar stays as it is written, even `010`, `+2` and `no`."""
    try:
        _check_limits(text, first_line)
        return [_data(node, first_line) for node in yaml.compose_all(text, yaml.BaseLoader)]
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        raise Refusal(
            f"line {line}: this is not valid YAML: {error.problem}. "
            "A value that holds a colon or opens with a sign such as * needs quotes."
        ) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise Refusal(f"line {first_line}: this YAML holds a character that it may not.") from None


def _check_limits(text: str, first_line: int) -> None:
    depth = 0
    for event in yaml.parse(text, yaml.BaseLoader):
        line = first_line + (event.start_mark.line if event.start_mark else 0)
        if isinstance(event, yaml.AliasEvent):
            raise Refusal(
                f"line {line}: YAML aliases are not read. Write the value out, in quotes if it "
                "opens with *."
            )
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > DEEPEST:
            raise Refusal(f"line {line}: this YAML is nested more than {DEEPEST} deep.")


def _data(node: yaml.Node, first_line: int) -> Data:
    if isinstance(node, yaml.SequenceNode):
        return [_data(item, first_line) for item in node.value]
    if not isinstance(node, yaml.MappingNode):
        return str(node.value)
    table: dict[str, Data] = {}
    for key, value in node.value:
        name, data = flat_text(_data(key, first_line)), _data(value, first_line)
        if table.setdefault(name, data) != data:
            raise Refusal(f"line {first_line + key.start_mark.line}: {name[:40]} is given twice.")
    return table


def flat_text(data: Data) -> str:
    """Flattens data, so that `[{Spot: +4}, {Hide: +2}]` reads `Spot +4, Hide +2`."""
    if isinstance(data, dict):
        return ", ".join(f"{key} {flat_text(value)}".strip() for key, value in data.items())
    if isinstance(data, list):
        return ", ".join(filter(None, map(flat_text, data)))
    return "" if data in ("null", "~") else " ".join(data.split())
