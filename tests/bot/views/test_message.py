import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.commands.replies.payloads import MAX_MESSAGES, REST_FILE, payloads
from bot.views.markdown import bold, escape, marked, mention
from bot.views.message import Card, Message, button
from engine.core.phrases import Phrase, all_of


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
    permissions = discord.Permissions(embed_links=embeds, attach_files=True)
    sends = payloads(Message("c" * 2500, cards, [[button("Next", "offer")]]), permissions)
    assert len(sends) <= MAX_MESSAGES
    shown = ""
    for send in sends:
        assert len(send["content"] or "") <= 2000
        sent = send["embeds"]
        assert len(sent) <= 10
        assert sum(map(len, sent)) <= 6000
        assert all(len(embed.description or "") <= 4096 for embed in sent)
        shown += (send["content"] or "") + "".join(embed.description or "" for embed in sent)
        shown += "".join(file.fp.read().decode() for file in send["files"] if file.filename == REST_FILE)
    assert shown.count("Z") == sum(map(sum, lengths))
    assert ["view" in send for send in sends] == [False] * (len(sends) - 1) + [True]


def test_whatever_a_message_holds_is_escaped_unless_it_is_marked():
    link = "[here](https://example.com)"
    lines = [link, Phrase(link), Phrase("{who} and {what}", {"who": mention(7), "what": all_of([link, bold(link)])})]
    (send,) = payloads(Message(link, [Card(link, [*lines, marked(Phrase("**{name}**", {"name": link}))])]), None)
    shown = "\n".join([send["content"], send["embeds"][0].title, send["embeds"][0].description])
    assert (shown.count("example.com"), shown.count("://"), shown.count("**"), shown.count("<@7>")) == (7, 0, 4, 1)


def test_with_no_way_to_attach_the_rest_a_long_message_still_ends_with_its_question():
    cards = [*(Card(lines=["Z" * 900] * 4) for _ in range(100)), Card(lines=["Your move?"])]
    sends = payloads(Message(cards=cards), discord.Permissions(embed_links=True))
    assert (len(sends), sends[-1]["embeds"][-1].description) == (MAX_MESSAGES, "Your move?")
    assert "left out" in sends[-1]["content"]


@pytest.mark.parametrize(("lines", "beside"), [(2, 2), (10, 2)])
def test_a_long_text_goes_below_its_thumbnail(lines, beside):
    card = Card("Red plays Command", ["Z" * 45] * lines, image="card.png", small=True)
    (send,) = payloads(Message(cards=[card], files={"card.png": b""}), None)
    first, *rest = send["embeds"]
    assert (bool(first.thumbnail), len(first.description.split())) == (True, beside)
    assert sum(len(embed.description.split()) for embed in rest if not embed.thumbnail) == lines - beside
