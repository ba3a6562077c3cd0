"""The network in plain floating point, from the same file."""

import numpy as np

from fastcoref.corpus.tags import flag
from fastcoref.io.archive import read_archive
from fastcoref.parsing.builtin.network import KIND, bundled_path
from recipes.parser import spelling
from tests.tiles.oracle import PlainLayers

DISTANCE_STEPS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 25, 35, 50)


class Oracle(PlainLayers):
    def __init__(self, lang):
        header, arrays = read_archive(bundled_path(lang), KIND)
        super().__init__(arrays)
        self.layers, self.has_bottlenecks = header["layers"], header.get("bottlenecks")
        self.rows = {key: row for row, key in enumerate(self.arrays["keys"].tolist())}

    def outputs(self, forms, flags):
        inputs = states = np.tanh(
            [self.embedding(form, bits) for form, bits in zip(forms, flags.tolist(), strict=True)]
        )
        for layer in range(self.layers):
            new = self.both_ways(layer, inputs)
            states = (states + new) / 2 if layer else new
            inputs = np.tanh(self.affine(f"{layer}.bottleneck", states)) if self.has_bottlenecks else states
        return self.affine("outputs", inputs)

    def relations(self, outputs, heads):
        return self.affine("labeller", np.tanh((outputs[:, 256:320] + outputs[heads, 320:384]) / 2))

    def embedding(self, form, flags):
        word = spelling.plain(form)
        features = [spelling.WORD + word]
        if spelling.feature_key(features[0]) not in self.rows:
            features = [spelling.UNKNOWN, *spelling.affixes(word)]
        features += [
            spelling.shape(form),
            spelling.spacing(flags & flag.NO_SPACE > 0, flags & flag.JOINED > 0),
        ]
        rows = [self.rows.get(spelling.feature_key(feature), 0) for feature in features]
        return self.arrays["rows"][rows].sum(axis=0) / 32


def arc_scores(outputs):
    """By dependent and head, in Q8 as `outputs` are; the diagonal is for the root."""
    words = np.arange(len(outputs))
    offsets = words - words[:, None]
    classes = np.searchsorted(DISTANCE_STEPS, np.abs(offsets), side="right") + 16 * (offsets < 0)
    outputs = outputs.astype(np.int64)
    return (outputs[:, 128:192] @ outputs[:, 192:256].T >> 10) + outputs[words[:, None], 96 + classes]


def projective_trees(first, end, head=None):
    """Every way, as {dependent: head}, to hang the words from `first` on `head`, or on one root."""
    if first == end:
        yield {}
        return
    for stop in [end] if head is None else range(first + 1, end + 1):
        for top in range(first, stop):
            for left in projective_trees(first, top, top):
                for right in projective_trees(top + 1, stop, top):
                    for rest in projective_trees(stop, end, head):
                        yield left | {top: top if head is None else head} | right | rest
