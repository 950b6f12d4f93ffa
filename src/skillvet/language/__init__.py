"""English alone: the mood of a line, the alternatives in a sentence."""
