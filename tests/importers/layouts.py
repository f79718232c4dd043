"""One creature, printed in each layout that GMs paste."""

import html
import json
import re
import textwrap


def _rows(attacks, listed):
    return {
        "Hit Dice": "8d8+24 (60 hp)",
        "Initiative": "+2",
        "Speed": "30 ft. (6 squares)",
        "Armor Class": "18 (-1 size, +2 Dex, +7 natural), touch 11, flat-footed 16",
        "Base Attack/Grapple": "+6/+15",
        "Full Attack": attacks,
        "Special Attacks": listed,
        "Saves": "Fort +5, Ref +4, Will +7",
        "Abilities": "Str 20, Dex 14, Con 16, Int 6, Wis 12, Cha 13",
        "Challenge Rating": "6",
    }


def _lines(form, pairs):
    return "".join(form.format(*pair) for pair in pairs.items())


def plain(name, attacks, listed, texts):
    rows, prose = _lines("{}: {}\n", _rows(attacks, listed)), _lines("{}: {}\n\n", texts)
    return f"{name}\nLarge Aberration\n{rows}\nCOMBAT\n{prose}"


def table(name, attacks, listed, texts):
    rows, prose = _lines("| {}: | {} |\n", _rows(attacks, listed)), _lines("**{}:** {}\n\n", texts)
    return f"## {name}\n\n| | Large Aberration |\n|---|---|\n{rows}\n### Combat\n\n{prose}"


def markdown(name, attacks, listed, texts):
    rows, prose = _lines("- **{}** {}\n", _rows(attacks, listed)), _lines("- ***{}.*** {}\n", texts)
    return f"# {name}\n*Large aberration*\n\n{rows}\n## Special Abilities\n\n{prose}"


def webpage(name, attacks, listed, texts):
    rows = _lines("<tr><th>{}:</th><td>{}</td></tr>", _rows(attacks, listed))
    prose = _lines("<h5>{}</h5>\n<p>{}</p>", {k: html.escape(text) for k, text in texts.items()})
    kind = "<tr><th>Size/Type:</th><td>Large Aberration</td></tr>"
    return f"<html><body><h1>{name}</h1><table>{kind}{rows}</table>{prose}</body></html>"


def wrapped(name, attacks, listed, texts):
    lines = plain(name, attacks, listed, texts).splitlines()
    return "\n".join(textwrap.fill(line, 44, break_on_hyphens=False) for line in lines if line)


def late(name, attacks, listed, texts):
    prose = _lines("{} {}\n", texts)
    return (
        f"{name} CR 6\nNE Large aberration\nInit +2; Senses Listen +7, Spot +7\n"
        "AC 18, touch 11, flat-footed 16\nhp 60 (8 HD)\nFort +5, Ref +4, Will +7\n"
        f"Speed 30 ft. (6 squares)\nMelee {re.sub(' melee(?! touch)', '', attacks)}\n"
        f"Base Atk +6; Grp +15\nSpecial Actions {listed}\n"
        f"Abilities Str 20, Dex 14, Con 16, Int 6, Wis 12, Cha 13\n{prose}"
    )


def obsidian(name, attacks, listed, texts):
    quoted = {title: json.dumps(text) for title, text in texts.items()}
    prose = _lines("  - name: {}\n    desc: {}\n", quoted)
    return (
        f"```statblock\nlayout: Basic Pathfinder 1e Layout\nname: {name}\nsize: Large\n"
        "type: aberration\nac: 18\nhp: 60\nhit_dice: 8d8+24\nstats: [20, 14, 16, 6, 12, 13]\n"
        f"melee: {attacks}\nspecial_attacks: {listed}\nspecial_abilities:\n{prose}```\n"
    )


LAYOUTS = (plain, table, markdown, webpage, wrapped, late, obsidian)
