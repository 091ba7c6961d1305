"""The larger subcommands of `diwan`, and what all of them share."""
