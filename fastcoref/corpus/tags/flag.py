"""Bits of a word's `flags`."""

SINGULAR = 1 << 0  # Number=Sing, else the Penn tag
PLURAL = 1 << 1  # Number=Plur or Ptan, else the Penn tag
FINITE = 1 << 2  # VerbForm=Fin or a Mood, else the Penn tag
NONFINITE = 1 << 3  # any other VerbForm, else the Penn tag
PAST = 1 << 4
GERUND = 1 << 5  # an -ing form
FIRST_PERSON = 1 << 6
SECOND_PERSON = 1 << 7
CAPITAL = 1 << 8  # the form opens with an upper-case letter
NO_SPACE = 1 << 9  # SpaceAfter=No; on a multiword token's last word if the token has it
NAME_START = 1 << 10  # the first word of a named entity
EZAFE = 1 << 11  # Ezafe=Yes
PARAGRAPH = 1 << 12  # the first word after `# newpar`
JOINED = 1 << 13  # a second or later word of a multiword token
