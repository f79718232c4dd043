"""Stat blocks in any layout.

Text goes through `markup` (to plain lines), `tables` and `dragons` (to one creature after
another) and `wrapping` (to whole lines). `blocks` then parts it by the `labels` it finds, and
`creature` reads each part. No step knows a layout, and each takes linear time.
"""
