"""Stat blocks in any layout.

Text goes through `markup` (to plain lines), `tables` and `dragons` (to one creature after
another) and `wrapping` (to whole lines). `blocks` then finds each creature by its `labels`, and
`parts` gives each of its lines a place. `creature` reads the fields, and `leftovers` accounts for
what no key holds. Each step takes linear time. Another program's character joins at `parts`.
"""
