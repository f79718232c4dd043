"""YAML as plain lists, tables and text, within limits. No tag is acted on."""

import yaml

from rules.refusal import Refusal

Data = str | list["Data"] | dict[str, "Data"]

_DEEPEST = 10


def parse_yaml(text: str, first_line: int) -> list[Data]:
    """Returns each document. Every scalar stays as it is written, even `010`, `+2` and `no`."""
    try:
        nodes = yaml.compose_all("\n" * first_line + text, yaml.BaseLoader)
        return [_data(node, set(), 0) for node in nodes]
    except yaml.MarkedYAMLError as error:
        raise Refusal(
            f"line {error.problem_mark.line if error.problem_mark else first_line}: this is not "
            f"valid YAML: {error.problem}. A value that holds a colon or opens with * needs quotes."
        ) from None
    except RecursionError:
        raise Refusal(
            f"line {first_line}: this YAML is nested more than {_DEEPEST} deep."
        ) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise Refusal(f"line {first_line}: this YAML holds a character that it may not.") from None


def _data(node: yaml.Node, seen: set[yaml.Node], depth: int) -> Data:
    if node in seen or depth > _DEEPEST:
        cause = (
            "YAML aliases are not read"
            if node in seen
            else f"this YAML is nested more than {_DEEPEST} deep"
        )
        raise Refusal(f"line {node.start_mark.line}: {cause}.")
    seen.add(node)
    if isinstance(node, yaml.ScalarNode):
        return str(node.value)
    if isinstance(node, yaml.SequenceNode):
        return [_data(item, seen, depth + 1) for item in node.value]
    table: dict[str, Data] = {}
    for key, value in node.value:
        name, data = flat_text(_data(key, seen, depth + 1)), _data(value, seen, depth + 1)
        if table.setdefault(name, data) != data:
            raise Refusal(f"line {key.start_mark.line}: {name[:40]} is given twice.")
    return table


def flat_text(data: Data) -> str:
    """Flattens data, so that `[{Spot: +4}, {Hide: +2}]` reads `Spot +4, Hide +2`."""
    if isinstance(data, dict):
        return ", ".join(f"{key} {flat_text(value)}".strip() for key, value in data.items())
    if isinstance(data, list):
        return ", ".join(filter(None, map(flat_text, data)))
    return "" if data in ("null", "~") else " ".join(data.split())
