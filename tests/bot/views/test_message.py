import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.commands.replies.reply import payloads
from bot.views.markdown import escape
from bot.views.message import Card, Message, button


@pytest.mark.parametrize(
    ("typed", "live"),
    [
        ("@everyone", "@everyone"),
        ("<@123456789012345678>", "<@1"),
        ("**bold**", "**"),
        ("[here](https://example.com)", "://"),
        ("one\n# heading", "\n#"),
        ("||hidden||", "||"),
    ],
)
def test_typed_text_stays_text(typed, live):
    assert live not in escape(typed)
    assert escape(typed).replace("\\", "").replace("\N{ZERO WIDTH SPACE}", "") == typed


@given(st.text("a1 \n\t\\*_~|`[]<>#-@:/"))
def test_a_line_is_escaped_alike_whatever_follows_it(typed):
    assert escape(f"a{typed} *") == f"{escape(f'a{typed}')} \\*"


@given(st.lists(st.lists(st.integers(1, 5000), max_size=6), min_size=1, max_size=14), st.booleans())
def test_a_long_message_is_paged_within_the_limits_and_loses_nothing(lengths, embeds):
    cards = [Card("t" * 300, ["Z" * length for length in card], header="h" * 300) for card in lengths]
    sends = payloads(Message("c" * 2500, cards, [[button("Next", "offer")]]), discord.Permissions(embed_links=embeds))
    shown = ""
    for send in sends:
        assert len(send["content"] or "") <= 2000
        sent = send["embeds"]
        assert len(sent) <= 10
        assert sum(map(len, sent)) <= 6000
        assert all(len(embed.description or "") <= 4096 for embed in sent)
        shown += (send["content"] or "") + "".join(embed.description or "" for embed in sent)
    assert shown.count("Z") == sum(map(sum, lengths))
    assert ["view" in send for send in sends] == [False] * (len(sends) - 1) + [True]
