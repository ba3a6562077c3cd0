from fastcoref.corpus.batch import Batch

class Wording:
    def __init__(self, batch: Batch) -> None: ...
