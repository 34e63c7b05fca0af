"""Checks request bodies against Discord's own API schema, where DISCORD_OPENAPI names that file."""

import json
import os
import re
from functools import cache
from pathlib import Path

import pytest
from jsonschema_rs import Draft202012Validator


@cache
def document():
    """A name that leads nowhere is an error, and not a reason to check nothing."""
    name = os.environ.get("DISCORD_OPENAPI")
    return json.loads(Path(name).read_text(encoding="utf-8")) if name else None


def require():
    """For a test that checks nothing but the schema."""
    if document() is None:
        pytest.skip("No request is checked against Discord's API schema: DISCORD_OPENAPI is not set")


@cache
def _routes():
    # A literal segment such as @original must win over a parameter.
    paths = sorted(document()["paths"], key=lambda path: path.count("{"))
    return [(re.compile(re.sub(r"\{[^}]+\}", "[^/]+", path)), path) for path in paths]


@cache
def _validator(method, template):
    schema = document()["paths"][template][method]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": document()["components"]})


def _as_sent(data, key=""):
    """discord.py sends some ids as numbers, which Discord takes and its schema does not."""
    if isinstance(data, dict):
        return {name: _as_sent(value, key if name == "id" else name) for name, value in data.items()}
    if isinstance(data, list):
        return [_as_sent(item, key) for item in data]
    return str(data) if key in ("attachments", "users", "roles") and isinstance(data, int) else data


def fault(method, path, body):
    """What is wrong with a request, or None. Always None where the schema file is absent."""
    if document() is None or body is None:
        return None
    template = next(template for pattern, template in _routes() if pattern.fullmatch(path))
    return _fault(method, template, json.dumps(body))


@cache
def _fault(method, template, body):
    """Many tests send the very same request, and all of them the commands."""
    error = next(_validator(method.lower(), template).iter_errors(_as_sent(json.loads(body))), None)
    return error and f"{method} {template}: {error.message[:600]} at {error.instance_path}"
