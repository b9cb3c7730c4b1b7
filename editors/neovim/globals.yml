# What Neovim defines, for the linter.
globals:
  vim:
    any: true
