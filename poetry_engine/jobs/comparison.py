"""Finished runs side by side: the settings in which they differ, and their figures."""

import math
from typing import Any

from poetry_engine.jobs.ledger import DONE, Job


def rows(jobs: list[Job]) -> list[dict[str, Any]]:
    """Perplexity, BLEU and character error are on the test share, or on the validation share if there is none."""
    done = [job for job in jobs if job.state == DONE]
    names = dict.fromkeys(name for job in done for name in job.settings)
    differing = [name for name in names if len({job.settings.get(name) for job in done}) > 1]
    return [
        {
            "id": job.id,
            "name": job.name,
            **{name: job.settings.get(name) for name in differing},
            "perplexity": job.figures.get("test_perplexity") or round(math.exp(job.figures["validation_loss"]), 3),
            **{name: job.figures[name] for name in ("bleu", "character_error") if name in job.figures},
            "seconds": round(job.progress.seconds if job.progress else 0),
        }
        for job in done
    ]
