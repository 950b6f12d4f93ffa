"""Text in, positioned values out."""
