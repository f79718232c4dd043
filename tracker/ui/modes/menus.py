"""Two lists that play opens: the library and the themes."""

from functools import partial

from rules.model.sheet import Sheet
from tracker.grammar import values
from tracker.grammar.tokens import quoted
from tracker.importers.summary import kind_line, sheet_lines
from tracker.session.user_files import UserFiles
from tracker.system import remembered
from tracker.ui.modes.mode import Mode
from tracker.ui.modes.picker import PickerItem, PickerMode, containing
from tracker.ui.theme import load_theme, theme_files
from tracker.views.lines import Line


def open_library(mode: Mode, user_files: UserFiles, query: str) -> None:
    def item(sheet: Sheet) -> PickerItem:
        text = f"{sheet.name:<34} CR {sheet.cr or '-':<4} {sheet.hp:>4} hp  {kind_line(sheet)}"
        return PickerItem(
            text,
            partial(mode.command_line.put, f"add {quoted(sheet.name)} "),
            lambda: "; ".join(sheet_lines(sheet)[1:3]),
        )

    mode.app.enter(
        PickerMode(
            mode,
            "Library: a name, a type, cr 3 or cr3-5",
            lambda text: [*map(item, user_files.library.search(text))],
        )
    )
    mode.command_line.put(query)
    if problems := user_files.library.problems():
        mode.app.message = Line(problems[0], "warning")


def choose_theme(mode: Mode, word: str) -> None:
    def switch(name: str) -> None:
        mode.app.main_screen.restyle(load_theme(name))
        remembered.remember("theme", name)
        mode.app.message = Line(f"The theme is now {name}.")

    def item(name: str) -> PickerItem:
        text = f"{name} (in use)" if name == mode.app.main_screen.theme.name else name
        return PickerItem(text, partial(switch, name))

    if word:
        switch(values.pick(word, theme_files(), "theme"))
    else:
        mode.app.enter(PickerMode(mode, "Themes", containing([*map(item, theme_files())])))
