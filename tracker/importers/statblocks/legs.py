"""Which creatures have more than two legs, and so resist trips. No stat block says."""

from tracker.importers.names import name_words

# Model-labelled, from the names of the SRD's creatures.
_MANY_LEGGED = frozenset(
    name_words(
        """
        achaierai androsphinx ankheg ant aranea badger barghest basilisk bear bebilith bee beetle
        behir bison boar bulette camel cat cauchemar centaur centipede charger cheetah chimera
        chuul criosphinx crocodile dog donkey dragon dragonne drider elephant formian gorgon griffon
        gynosphinx hellcat hellhound hieracosphinx hippogriff horse hound howler hydra hyena
        krenshar lamia lammasu leopard lion lizard manticore mantis mastiff mule nightmare otyugh
        pegasus pony protector pseudodragon rat remorhaz retriever rhinoceros rust scorpion spider
        stirge tiger toad triceratops unicorn warhorse warhound wasp weasel wolf wolverine worg
        xorn zelekhut
        """
    )
)
# These words undo the others, as in hound archon, sea cat and half-dragon ogre.
_OTHERWISE = frozenset({"archon", "sea", "eater", "turtle", "half", "hybrid"})
_UPRIGHT_TYPES = ("fey", "giant", "humanoid")


def is_many_legged(name: str, kind: str) -> bool:
    """`kind` is the creature's type."""
    words = name_words(name)
    is_named = not _MANY_LEGGED.isdisjoint(words) and _OTHERWISE.isdisjoint(words)
    return is_named and kind.lower() not in _UPRIGHT_TYPES
