from fastcoref.counting.surface.scanner import SurfacePatterns

RULES: SurfacePatterns
