"""The yardstick: a Textual app with one input and nothing else."""

from textual.app import App
from textual.widgets import Input


class Empty(App):
    def compose(self):
        yield Input()


if __name__ == "__main__":
    Empty().run()
