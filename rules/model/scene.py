"""The light and the water in which everyone is."""

from typing import Literal, get_args

SceneWord = Literal["sunlight", "dim", "dark", "underwater"]
Scene = tuple[SceneWord, ...]  # Empty is an ordinary, lit place.
SCENE_WORDS: Scene = get_args(SceneWord)
LIT = "lit"
