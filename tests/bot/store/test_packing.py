import zlib
from random import Random

import pytest

from bot.store.packing import pack, unpack

TEXT = Random(0).randbytes(40_000).hex().encode()


@pytest.mark.parametrize("size", [0, 1, 7000, 2**15, 2**15 + 1, 80_000])
def test_zlib_reads_what_is_packed_even_against_a_base_beyond_its_window(size):
    base, json = TEXT[:size], b"new" + TEXT[:size]
    assert unpack(pack(json, base), base) == json
    assert zlib.decompress(pack(json)) == json


def test_what_is_in_the_base_takes_almost_no_room():
    base = TEXT[:7000]
    assert len(pack(base[:3000] + b"new" + base[3000:], base)) < len(pack(base)) / 10
