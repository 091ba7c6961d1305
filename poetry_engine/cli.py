"""The `diwan` command. Results go to standard output, and progress to standard error."""

import argparse
import dataclasses
import io
import json
import os
import sys
from pathlib import Path
from typing import Any, NoReturn

from poetry_engine import api, detect, text
from poetry_engine.errors import DiwanError, InputError, require_between
from poetry_engine.prosody.scansion import Scansion
from poetry_engine.request import LANGUAGES, SEARCH_WIDTHS, STYLES, Request
from poetry_engine.training.settings import RECIPES

_SETTINGS = {field.name: type(field.default) for kind in RECIPES.values() for field in dataclasses.fields(kind)}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{self.prog}: {message}.")


def _tell(message: str) -> None:
    print(message, file=sys.stderr)


def _print_json(record: dict[str, Any]) -> None:
    print(json.dumps(record, ensure_ascii=False), flush=True)


def _print_lines(lines: list[str], visual: bool) -> None:
    if visual:
        from poetry_engine import terminal

        lines = list(map(terminal.visual, lines))
    print("\n".join(lines), flush=True)


def _given(arguments: argparse.Namespace, names: Any) -> dict[str, Any]:
    return {name: value for name, value in vars(arguments).items() if name in names and value is not None}


def _app(arguments: argparse.Namespace) -> None:
    from streamlit.web import cli

    require_between("The port", arguments.port, (1, 65535))
    beside = Path(__file__).parents[1]
    # A wheel keeps the app in a folder of its own.
    folder = beside / "diwan_studio" if (beside / "diwan_studio").is_dir() else beside
    port = [] if arguments.port == 8501 else ["--server.port", str(arguments.port)]  # unset, it finds a free one
    cli.main(["run", str(folder / "streamlit_app.py"), *port], prog_name="streamlit")


def _write(arguments: argparse.Namespace) -> None:
    request = Request(**_given(arguments, [field.name for field in dataclasses.fields(Request)]))
    for number, poem in enumerate(api.write(request)):
        for note in poem.notes:
            _tell(note)
        if arguments.json:
            _print_json(dataclasses.asdict(poem))
        else:
            _print_lines([""] * bool(number) + poem.text_lines, arguments.visual)
            _tell(f"(seed {poem.seed}, {poem.seconds:.1f} s on {api.device()})")


def _report(scansion: Scansion) -> list[str]:
    verdict = "every line keeps it" if scansion.ok else "with faults"
    report = [f"{scansion.title}, {verdict}" if scansion.metre else scansion.title]
    for line in scansion.lines:
        feet = "".join(" | " * syllable.opens_foot + syllable.weight for syllable in line.syllables).strip(" |")
        rhyme = line.rhyme + "~" * (line.rhyme_kind == "slant")
        report += [f"{rhyme:3} {line.text.strip()}".rstrip(), *[f"    {feet}"] * bool(feet)]
        report += [f"    {shown}" for shown in (line.vowelled, line.prosodic_spelling, ", ".join(line.feet)) if shown]
        report += [f"    ! {fault.message}" for fault in (*line.faults, *line.rhyme_faults)]
    report += [f"{name}: {part}" for name, part in scansion.rhyme_parts.items()]
    return report


def _scan(arguments: argparse.Namespace) -> None:
    for number, scansion in enumerate(api.scan(text.read_text(arguments.file), arguments.language, arguments.split)):
        if arguments.json:
            _print_json(dataclasses.asdict(scansion))
        else:
            _print_lines([""] * bool(number) + _report(scansion), arguments.visual)


def _romanize(arguments: argparse.Namespace) -> None:
    typed = text.read_text(arguments.file)
    lines = api.to_urdu(typed) if arguments.reverse else api.romanize(typed, arguments.style, arguments.model).lines
    _print_lines(lines, arguments.visual)


def _rhymes(arguments: argparse.Namespace) -> None:
    found = api.rhymes(arguments.word, arguments.language)
    if not arguments.language and text.script_of(arguments.word) == "arabic":
        _tell(f"Taken as {detect.NAMES[detect.language(arguments.word)]}; --language chooses.")
    if not found:
        _tell("No rhyme was found.")
    for word, kind in found:
        if arguments.json:
            _print_json({"word": word, "kind": kind})
        else:
            print(f"{word}\t{kind}")


def _train(arguments: argparse.Namespace) -> None:
    kind, given = RECIPES[arguments.recipe], _given(arguments, _SETTINGS)
    for name in given.keys() - {field.name for field in dataclasses.fields(kind)}:
        raise InputError(f"The {arguments.recipe} recipe has no setting --{name.replace('_', '-')}.")
    settings = kind(**given)
    from poetry_engine.training.run import train

    stored = train(arguments.recipe, arguments.files, arguments.name, settings, lambda progress: _tell(str(progress)))
    _print_json({"name": arguments.name, "folder": str(stored.folder), **stored.figures})


def _evaluate(arguments: argparse.Namespace) -> None:
    from poetry_engine.evaluation.held_out import evaluate

    _print_json(evaluate(arguments.name, arguments.data))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="diwan", description="A studio for poets who write in Arabic, Urdu and English.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Any, summary: str, *flags: str) -> argparse.ArgumentParser:
        added = commands.add_parser(run.__name__.strip("_"), help=summary, description=summary)
        added.set_defaults(run=run)
        shared: dict[str, dict[str, Any]] = {
            "file": {"help": "a UTF-8 text file, or - for standard input"},
            "--json": {"action": "store_true", "help": "print one JSON object a line"},
            "--visual": {"action": "store_true", "help": "shape and reorder Arabic script for a terminal that cannot"},
            "--language": {"choices": detect.NAMES},
            "--model": {"help": "a shipped or trained model; for limericks, also a Hugging Face name or folder"},
        }
        for flag in flags:
            added.add_argument(flag, **shared[flag])
        return added

    command(_app, "open the studio in a browser").add_argument("--port", type=int, default=8501)

    write = command(_write, "write poems", "--model", "--json", "--visual")
    write.add_argument("form", choices=LANGUAGES)
    write.add_argument("--prompt", help="the opening, from one word to several lines, kept as typed")
    write.add_argument("--topic", help="what a limerick or ghazal is about")
    write.add_argument("--metre", help="a ghazal's bahr, by name or pattern")
    write.add_argument("--rhyme", help="its qafiya: a word, or an ending such as aar")
    write.add_argument("--radif", help="the words after its qafiya")
    write.add_argument("--pen-name", help="for its last couplet")
    write.add_argument("--length", type=int, help="lines of free verse, or couplets")
    write.add_argument("--count", type=int, help="the number of poems")
    write.add_argument("--seed", type=int, help="of the first poem; the next takes the next number")
    write.add_argument("--temperature", type=float)
    write.add_argument("--top-k", type=int)
    write.add_argument("--search", choices=SEARCH_WIDTHS)
    write.add_argument("--unconstrained", dest="constrained", action="store_false", help="the model alone")

    scan = command(
        _scan, "show the metre, feet, rhymes and faults of verse", "file", "--language", "--json", "--visual"
    )
    scan.add_argument("--split", action="store_true", help="blank lines separate poems")

    romanize = command(_romanize, "turn Urdu script into Roman Urdu", "file", "--model", "--visual")
    romanize.add_argument("--reverse", action="store_true", help="from Roman to Urdu script")
    romanize.add_argument("--style", choices=STYLES, default=STYLES[0])

    command(_rhymes, "list a word's rhymes", "--language", "--json").add_argument("word")

    train = command(_train, "train a model on your own files")
    train.add_argument("recipe", choices=RECIPES)
    train.add_argument("files", nargs="+")
    train.add_argument("--name", required=True)
    for name, kind in _SETTINGS.items():
        how: dict[str, Any] = {"action": argparse.BooleanOptionalAction} if kind is bool else {"type": kind}
        train.add_argument("--" + name.replace("_", "-"), **how)

    evaluate = command(_evaluate, "measure a model, or the scanner, on held-out files")
    evaluate.add_argument("name", help="a model, a recipe for its shipped model, or a scanner: scansion, arud, taqti")
    evaluate.add_argument("--data", type=Path, required=True, help="the folder that holds the test files")
    return parser


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        arguments = _parser().parse_args(argv)
        arguments.run(arguments)
    except DiwanError as error:
        _tell(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
