"""This module defines a property that is worked out once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class once(Generic[T]):  # noqa: N801
    """This is `functools.cached_property` without the lock that it takes on Python 3.11, for objects that live one
    step.
    """

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out

    def __get__(self, instance: object, _owner: type | None = None) -> T:
        value = self._work_out(instance)
        setattr(instance, self._work_out.__name__, value)
        return value

    @staticmethod
    def forget(instance: object) -> None:
        """Have all of an object's such properties worked out afresh."""
        for owner in type(instance).__mro__:
            for name in (name for name, found in vars(owner).items() if isinstance(found, once)):
                vars(instance).pop(name, None)
