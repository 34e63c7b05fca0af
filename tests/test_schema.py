"""Tests that talk to a stand-in for Discord check their requests against the schema. This shows whether they do."""

from tests.support import schema


def test_requests_are_checked_against_discords_schema():
    schema.require()
    assert schema.fault("POST", "/channels/1/messages", {"content": "Next"}) is None
    assert "content" in schema.fault("POST", "/channels/1/messages", {"content": "x" * 5000})


def test_a_fault_deep_in_a_reply_is_found():
    schema.require()
    for label, is_fault in [("x" * 80, False), ("x" * 81, True)]:
        row = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "next", "label": label}]}
        reply = {"type": 4, "data": {"components": [row]}}
        assert bool(schema.fault("POST", "/interactions/1/token/callback", reply)) == is_fault
