"""The line with which `count` and `resolve` end."""

import click

from fastcoref.runs.summary import Summary


def report(summary: Summary, found: int, unit: str) -> None:
    totals = [_many(summary.documents, "document"), _many(summary.words, "word"), _many(found, unit)]
    if summary.old_marks:
        totals.append(f"{_many(summary.old_marks, 'existing Entity=, Bridge= or SplitAnte= mark')} replaced")
    totals.append(f"{_many(summary.skipped, 'sentence')} skipped")
    if summary.reused_shards:
        pace = f"resumed with {_many(summary.reused_shards, 'shard')} already done"
    else:
        pace = f"{summary.words / summary.seconds:,.0f} words/s"
    click.echo(f"{', '.join(totals)} in {summary.seconds:.2f} s ({pace})", err=True)


def _many(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'' if number == 1 else 's'}"
