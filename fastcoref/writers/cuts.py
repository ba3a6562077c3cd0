"""Formats batches on any thread, and leaves to the serial step only those that go on with a document."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from fastcoref.resolver.resolution import Resolution

Output = TypeVar("Output")
Carried = TypeVar("Carried")


class Formatter(NamedTuple, Generic[Output, Carried]):
    """`format` gives a batch's output and what the next piece of its last document needs to know.

    It is handed that for a batch that opens with a later piece, and None for any other.
    """

    format: Callable[[Resolution, Carried | None], tuple[Output, Carried]]

    def render(self, resolution: Resolution) -> Resolution | tuple[Output, Carried | None]:
        return self._formatted(resolution, None) if resolution.batch.opens_document(0) else resolution

    def join(self, rendered: Iterable[Resolution | tuple[Output, Carried | None]]) -> Iterator[Output]:
        carried = None
        for each in rendered:
            output, carried = self._formatted(each, carried) if isinstance(each, Resolution) else each
            yield output

    def _formatted(self, resolution: Resolution, earlier: Carried | None) -> tuple[Output, Carried | None]:
        output, carried = self.format(resolution, earlier)
        return output, carried if resolution.batch.place.continues else None
