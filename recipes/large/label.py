"""The large model as a teacher: `python -m recipes.large.label FIRST LAST` writes those shards of labels.

Shards that exist are left alone, so a run can be stopped at any time, and each core can take a range.
"""

from itertools import islice
from pathlib import Path

import click
import numpy as np

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.kinds import CLAUSE
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.scorers.encoder.base import checksum
from fastcoref.resolver.scorers.encoder.encoder import Encoder
from fastcoref.resolver.scorers.encoder.loading import BUNDLED, load_encoder
from recipes.large.passages import Passage, in_order, parse
from recipes.large.shards import FOLDER, LINK, Shard, places_of, shard_path

PASSAGES = 500  # of a shard
LEAST_PERCENT = 2


def labelled(passages: list[Passage], encoder: Encoder, teacher: str) -> Shard:
    batch, offsets = parse(passage.text for passage in passages)
    analysis = analyse(batch, ENGLISH, in_compounds=True)
    places = places_of(analysis, offsets[:, 0])
    asked = np.append(analysis.mentions["kind"][:-1] != CLAUSE, False)
    parts = []
    for ranking in encoder.rank(analysis, asked, asked):
        percents = np.rint(100 * ranking.probabilities)
        rows, columns = np.nonzero(percents >= LEAST_PERCENT)
        links = np.zeros(len(rows), LINK)
        links["anaphor"] = places[ranking.anaphors[rows]]
        links["antecedent"] = places[ranking.candidates.start + columns]
        links["percent"] = percents[rows, columns]
        parts.append(links)
    return Shard(passages, np.sort(np.concatenate(parts), order="anaphor"), len(batch), teacher)


@click.command(help=__doc__)
@click.argument("first", type=int)
@click.argument("last", type=int)
@click.option("--encoder", "path", type=click.Path(exists=True, path_type=Path), default=BUNDLED)
def main(first: int, last: int, path: Path) -> None:
    FOLDER.mkdir(exist_ok=True)
    encoder, passages = load_encoder(path), islice(in_order(), first * PASSAGES, None)
    for number in range(first, last + 1):
        own = list(islice(passages, PASSAGES))
        if own and not shard_path(number).exists():
            shard = labelled(own, encoder, checksum(path)[:16])
            shard.save(shard_path(number))
            print(f"Shard {number}: {shard.words:,} words, {len(shard.links):,} links", flush=True)


if __name__ == "__main__":
    main()
