import boardgames_compat  # noqa: F401 (it keeps released import paths working)
