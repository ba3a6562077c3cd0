from fastcoref.counting.parsed.rules import PatternRules

RULES: PatternRules
