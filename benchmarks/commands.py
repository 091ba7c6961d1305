"""Whole commands, from launch to exit: imports and model loading included."""

import subprocess
import sys
import tempfile

from benchmarks.timing import Options, row, seconds
from benchmarks.writing import DRAFTS


def _launch(*arguments: str, typed: str = "") -> float:
    return seconds(subprocess.run, [sys.executable, *arguments], input=typed.encode(), capture_output=True, check=True)


def run(options: Options) -> None:
    imports = _launch("-c", "from transformers import LlamaForCausalLM")
    for form in ("limerick", "qasida", "ghazal", "free-verse"):
        model = ["--model", options.model] * (form == "limerick")
        taken = _launch("-m", "poetry_engine", "write", form, "--seed", "1", *model)
        row(f"`diwan write {form}`", taken, "importing transformers' Llama", imports)
    with tempfile.TemporaryDirectory() as folder:
        commands = [("scan -", language) for language in DRAFTS]
        for command, language in [
            *commands,
            ("romanize -", "Urdu"),
            (f"export - --output {folder}/poem.pdf", "Arabic"),
        ]:
            taken = _launch("-m", "poetry_engine", *command.split(), typed="\n".join(DRAFTS[language]))
            row(f"`diwan {command.split()[0]}`, 3 lines of {language}", taken)
