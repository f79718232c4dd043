"""Gear from PCGen and Foundry joins the sheet, and isn't counted on top of its totals."""

import pytest

from tests.importers.test_foundry import item, read
from tracker.content.gear import describe_gear
from tracker.importers.files import read_text

EXPORT = """<character><basics><name>Kai</name></basics>
<hit_points><points>30</points></hit_points>
<armor_class><total>15</total></armor_class>
<equipment><item><name>{}</name><quantity>{}</quantity></item></equipment></character>"""


@pytest.mark.parametrize(
    ("name", "quantity", "gear"),
    [
        ("Chain Shirt", "1", "chain shirt"),
        ("Leather", "1", "leather armor"),
        ("Longsword +1", "1", "longsword +1"),
        ("Longsword (Masterwork)", "1", "longsword (masterwork)"),
        ("Sword, Short", "1", "short sword"),
        ("Sword (Short)", "1", "short sword"),
        ("Shield, Heavy Steel", "1", "heavy steel shield"),
        ("Crossbow, Light", "1", "light crossbow"),
        ("Ring of Protection +1", "1", "ring of protection +1"),
        ("Potion (Cure Light Wounds)", "2", "potion of cure light wounds (2 charges)"),
        ("Outfit (Explorer's)", "1", ""),
    ],
)
def test_a_pcgen_export(name, quantity, gear):
    (reading,) = read_text(EXPORT.format(name, quantity))
    assert (describe_gear(reading.sheet.gear), reading.sheet.ac) == (gear, 15)


def test_a_foundry_actor_has_what_it_has_equipped():
    sheet = read(
        item("equipment", "Chain Shirt", equipped=True),
        item("equipment", "Full Plate", equipped=False),
        item("weapon", "Sword, Short", equipped=True),
        item("equipment", "Lucky Hat", equipped=True),
        attributes={"ac": {"normal": {"total": 15}}},
    ).sheet
    assert (describe_gear(sheet.gear), sheet.ac) == ("chain shirt, short sword", 15)
