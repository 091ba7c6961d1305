"""`diwan train`."""

import argparse
import dataclasses
from typing import Any

from poetry_engine.commands.shared import add_command, given, print_json, tell
from poetry_engine.errors import InputError
from poetry_engine.training.settings import RECIPES

_SETTINGS = {field.name: type(field.default) for kind in RECIPES.values() for field in dataclasses.fields(kind)}


def _train(arguments: argparse.Namespace) -> None:
    kind, chosen = RECIPES[arguments.recipe], given(arguments, _SETTINGS)
    for name in chosen.keys() - {field.name for field in dataclasses.fields(kind)}:
        raise InputError(f"The {arguments.recipe} recipe has no setting --{name.replace('_', '-')}.")
    settings = kind(**chosen)
    from poetry_engine.training.run import train

    stored = train(arguments.recipe, arguments.files, arguments.name, settings, lambda progress: tell(str(progress)))
    print_json({"name": arguments.name, "folder": str(stored.folder), **stored.figures})


def add_to(commands: Any) -> None:
    train = add_command(commands, _train, "train a model on your own files")
    train.add_argument("recipe", choices=RECIPES)
    train.add_argument("files", nargs="+")
    train.add_argument("--name", required=True)
    for name, kind in _SETTINGS.items():
        how: dict[str, Any] = {"action": argparse.BooleanOptionalAction} if kind is bool else {"type": kind}
        train.add_argument("--" + name.replace("_", "-"), **how)
