"""Key exchange in one subgroup, as C that stands alone. Private."""
