"""Classes, spells and what each level brought."""

import re

from msgspec.structs import replace

from rules.limits import MAX_BONUS, MAX_LEVEL, MAX_NUMBER, MAX_SLOTS
from rules.model.keywords import SCHOOLS
from rules.model.sheet import ClassLevels, LevelRecord
from rules.refusal import Refusal
from rules.srd.classes import CLASSES
from tracker.sheets.details import read_one_of
from tracker.sheets.filters import read_filter
from tracker.sheets.phrases import is_nothing, read_number, split_list
from tracker.sheets.vocabulary import CLASS_ABBREVIATIONS, SCORE_WORDS, spelled, unique


def read_classes(text: str) -> tuple[ClassLevels, ...]:
    classes = split_list(text.lower(), "[/,;]")
    if len(classes) > 1 and not all(taken[-1].isdecimal() for taken in classes):
        raise Refusal("give the levels of each class.")
    return tuple(map(_read_class, classes))


def _read_class(text: str) -> ClassLevels:
    stem = text.rstrip("0123456789")
    name = stem.strip(" :-'\"")
    if not re.match(r"[^\W\d]", name) or name[-1].isdecimal():
        raise Refusal(f"'{text}' is not a class and its levels.")
    levels = read_number(text[len(stem) :] or "1", 1, MAX_LEVEL)
    bare = re.split(r" of | ?\(", name)[0]  # without a deity, a school or a variant
    name = bare if bare in CLASSES or bare in CLASS_ABBREVIATIONS else name
    return ClassLevels(spelled(CLASS_ABBREVIATIONS.get(name, name), CLASSES), levels)


def describe_classes(classes: tuple[ClassLevels, ...]) -> str:
    return "/".join(f"{taken.name}{taken.levels}" for taken in classes)


def read_spell_list(text: str) -> str:
    """Reads the name of a class that casts spells."""
    name = _read_class(text.lower()).name
    if name not in CLASSES or not CLASSES[name].spells or text[-1].isdecimal():
        casters = [name for name, known in CLASSES.items() if known.spells]
        raise Refusal(f"name one of {', '.join(casters)}. Its caster level is cl=N.")
    return name


def read_school(text: str) -> str:
    return read_one_of(text, (each for each in SCHOOLS if each != "universal"))


def read_schools(text: str) -> tuple[str, ...]:
    return unique(map(read_school, split_list(text)))


def read_spellbook(text: str) -> tuple[str, ...]:
    return unique(split_list(text.lower()))


def read_favored(text: str) -> dict[str, int]:
    """Reads `undead:4, humanoid (orc), evil outsider`. A humanoid goes by its subtype alone."""
    favored = {}
    for item in split_list(text.lower()):
        name = item.rstrip("0123456789")
        kind = re.sub(r"(\w+) \((\w+)\)", r"\2 \1", name.strip(" :+"))
        kind = kind if kind == "monstrous humanoid" else kind.removesuffix(" humanoid")
        if kind in ("humanoid", "outsider"):
            raise Refusal("a humanoid or an outsider needs its subtype: orc, or evil outsider.")
        read_filter(kind.removesuffix(" outsider"))  # It refuses what is no type or subtype.
        favored[kind] = read_number(item[len(name) :] or "0", 0, MAX_BONUS)
    return favored


def describe_favored(favored: dict[str, int]) -> str:
    return ", ".join(f"{kind}:{bonus}" if bonus else kind for kind, bonus in favored.items())


def read_slots(text: str) -> tuple[int, ...]:
    """Reads `4/3+1/2+1`, in which a cleric's domain slots are counted in."""
    levels = re.split("[/,]", text)
    if len(levels) > 10:
        raise Refusal("spell levels run from 0 to 9.")
    return tuple(
        0
        if is_nothing(level)
        else sum(read_number(part.strip(), 0, MAX_SLOTS) for part in level.split("+"))
        for level in levels
    )


def describe_slots(slots: tuple[int, ...]) -> str:
    return "/".join(map(str, slots))


def read_spells(text: str) -> dict[int, tuple[str, ...]]:
    """Reads `1: shield, sleep x2; 2: web` into names by spell level."""
    return {
        level: tuple(name for item in items for name in repeated_spell(item))
        for level, items in _by_level(text, 0, 9).items()
    }


def repeated_spell(spell: str) -> list[str]:
    times = re.fullmatch(r"(.+) (?:x(\d+)|\((\d+)\))", spell)
    return [times[1]] * read_number(times[2] or times[3], 1, MAX_SLOTS) if times else [spell]


def describe_spells(spells: dict[int, tuple[str, ...]]) -> str:
    return "; ".join(f"{level}: {', '.join(names)}" for level, names in sorted(spells.items()))


def read_record(text: str) -> dict[int, LevelRecord]:
    """Reads `4: hp 7, str, climb 2, Dodge; 5: hp 3`: hp, the score raised, ranks and feats."""
    return {level: _level_record(items) for level, items in _by_level(text, 1, MAX_LEVEL).items()}


def _level_record(items: list[str]) -> LevelRecord:
    record = LevelRecord()
    for item in items:
        counted = re.fullmatch(r"(.*[^\d :+])[ :+]+(\d+)", item.lower())
        name = counted[1] if counted else item.lower()
        if name in SCORE_WORDS:
            record = replace(record, ability=SCORE_WORDS[name])
        elif not counted:
            record = replace(record, feats=(*record.feats, item))
        elif name == "hp":
            record = replace(record, hp=read_number(counted[2], 0, MAX_NUMBER))
        else:
            ranks = read_number(counted[2], 0, MAX_BONUS)
            record = replace(record, skills={**record.skills, name: ranks})
    return record


def describe_record(record: dict[int, LevelRecord]) -> str:
    return describe_spells({level: _record_items(gains) for level, gains in record.items()})


def _record_items(gains: LevelRecord) -> tuple[str, ...]:
    hp = () if gains.hp is None else (f"hp {gains.hp}",)
    ability = (gains.ability,) if gains.ability else ()
    skills = (f"{skill} {ranks}" for skill, ranks in gains.skills.items())
    return (*hp, *ability, *skills, *gains.feats)


def _by_level(text: str, lowest: int, highest: int) -> dict[int, list[str]]:
    levels: dict[int, list[str]] = {}
    for entry in split_list(text, r";|[,/](?= ?\d+:)"):
        level, colon, items = entry.partition(":")
        if not colon:
            raise Refusal(f"'{entry}' needs a level and a colon before it.")
        listed = levels.setdefault(read_number(level.strip(), lowest, highest), [])
        listed += split_list(items)
    return levels
