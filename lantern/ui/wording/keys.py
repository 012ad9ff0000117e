"""The keys' names, as hints on buttons and in Help."""

from lantern.phrases import trc

# Translators: these are printed on keys. Keep the English where your keyboards do.
ENTER = trc("key", "Enter")
SPACE = trc("key", "Space")
ESCAPE = trc("key", "Esc")
BACKSPACE = trc("key", "Backspace")
DELETE = trc("key", "Delete")
MINUS = trc("key", "Minus")
