"""Validating a stranger's file without paying for every fault in it."""

from typing import Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema

COLLECTIONS = ("list", "tuple", "set", "frozenset", "dict")


class StopsEarly:
    """A mixin or annotation: each collection inside stops at its first fault, however deep."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema, seen = handler(source), set()
        waiting: list[Any] = [schema]
        while waiting:
            node = waiting.pop()
            if isinstance(node, list | tuple):
                waiting += node
            elif isinstance(node, dict) and id(node) not in seen:
                seen.add(id(node))
                waiting += node.values()
                if node.get("type") in COLLECTIONS:
                    node["fail_fast"] = True
                elif node.get("type") == "definition-ref":
                    waiting.append(handler.resolve_ref_schema(node))
        return schema
