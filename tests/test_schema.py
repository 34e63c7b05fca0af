"""Tests that talk to a stand-in for Discord check their requests against the schema. This shows whether they do."""

from tests.support import schema


def test_requests_are_checked_against_discords_schema():
    schema.require()
    assert schema.fault("POST", "/channels/1/messages", {"content": "Next"}) is None
    assert "content" in schema.fault("POST", "/channels/1/messages", {"content": "x" * 5000})
