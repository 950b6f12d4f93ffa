"""The English of a policy's routes, judged by pure functions of plain strings."""
