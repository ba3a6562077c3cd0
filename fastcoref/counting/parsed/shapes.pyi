SHAPES: tuple[str, ...]
