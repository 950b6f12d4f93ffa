"""Source text, spans, diagnostics and edits. Imports nothing else of skillvet."""
