"""The roles of this chapter."""

from theorems.library.role import Role

ROLES: list[tuple[str, Role]] = []
