"""Markdown structure, judged by markdown-it-py, which sees only the parts that somebody asks about."""
