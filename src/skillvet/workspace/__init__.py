"""Discovery, reading, git, the cache and atomic writes: all file access."""
