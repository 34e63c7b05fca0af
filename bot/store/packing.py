"""This module packs the zlib blobs that every move writes."""

import zlib


def pack(json: bytes, base: bytes = b"") -> bytes:
    """With a `base`, what the two have in common takes almost no room, and the same base is needed to unpack."""
    packer = zlib.compressobj(zlib.Z_BEST_SPEED, zdict=base)
    return packer.compress(json) + packer.flush()


def unpack(packed: bytes, base: bytes = b"") -> bytes:
    return zlib.decompressobj(zdict=base).decompress(packed)
