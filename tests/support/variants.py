"""Variants for tests."""

from engine.core.settings import Variant


def other_values(one):
    """The values furthest from a setting's default."""
    if isinstance(one.default, bool):
        return [not one.default]
    if isinstance(one.default, tuple):
        return [one.default[::-1]]
    return [type(one.default)(end) for end in (one.about.high, one.about.low) if end != one.default]


def variant_of(game, title="Test", **settings):
    variant = Variant(title)
    for name, value in settings.items():
        variant = variant.with_setting(game.settings, name, value)
    return variant


def drawn_variant(game, random):
    """About a third of the settings changed, each to anything in its range."""
    settings = {}
    for one in game.settings.declared().values():
        if random.random() > 1 / 3:
            continue
        if isinstance(one.default, tuple):
            settings[one.name] = random.sample(one.default, len(one.default))
        elif isinstance(one.default, bool):
            settings[one.name] = not one.default
        else:
            settings[one.name] = type(one.default)(round(random.uniform(one.about.low, one.about.high), 2))
    return variant_of(game, **settings)
