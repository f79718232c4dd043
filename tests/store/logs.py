"""Logs as another program might write them, from docs/log-format.md alone."""

import re
from zlib import crc32


def resealed(log):
    """With each checksum made right again."""
    checksum, lines = 3, []
    for line in log.split(b"\n"):
        if match := re.fullmatch(rb'(.*),"crc":"[0-9a-f]{8}"\}', line):
            checksum = crc32(match[1], checksum)
            lines.append(b'%b,"crc":"%08x"}' % (match[1], checksum))
        else:
            lines.append(line)
    return b"\n".join(lines)
