"""How each language's model carries on a poet's own poem."""
