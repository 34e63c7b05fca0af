"""Checks request bodies against Discord's own API schema, where DISCORD_OPENAPI names that file."""

import json
import os
import re
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match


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
def _validator(method, template, callback_type):
    schema = document()["paths"][template][method]["requestBody"]["content"]["application/json"]["schema"]
    components = document()["components"]
    if callback_type is not None:
        # Trying every kind of callback on every body is ten times slower, and only the one named can fit.
        def names_type(branch):
            kind = components["schemas"][branch["$ref"].rpartition("/")[2]]["properties"]["type"]
            return callback_type in kind.get("enum", [one.get("const") for one in kind.get("oneOf", [])])

        branches = schema.get("anyOf") or schema["oneOf"]
        schema = {"anyOf": [branch for branch in branches if names_type(branch)] or branches}
    return Draft202012Validator(schema | {"components": components})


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
    return _fault(method, template, json.dumps(_as_sent(body)))


@cache
def _fault(method, template, sent):
    """Every test sends the same command tree, and it is checked once."""
    body = json.loads(sent)
    validator = _validator(method.lower(), template, body["type"] if template.endswith("/callback") else None)
    if validator.is_valid(body):
        return None
    error = best_match(validator.iter_errors(body))
    return f"{method} {template}: {error.message[:300]} at {error.json_path}"
