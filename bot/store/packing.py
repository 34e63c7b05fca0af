"""The zlib blobs that every move writes. ISA-L makes them several times as fast as zlib, which reads them."""

import zlib

from isal import isal_zlib


def pack(json: bytes, base: bytes = b"") -> bytes:
    """With a `base`, what the two have in common takes almost no room, and the same base is needed to unpack."""
    packer = isal_zlib.compressobj(isal_zlib.ISAL_BEST_SPEED, zdict=base)
    return packer.compress(json) + packer.flush()


def unpack(packed: bytes, base: bytes = b"") -> bytes:
    return zlib.decompressobj(zdict=base).decompress(packed)
