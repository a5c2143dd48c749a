"""The roles that this chapter adds."""

from theorems.library.role import Role

ROLES: list[tuple[str, Role]] = []
