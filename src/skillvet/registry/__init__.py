"""Building, rendering and resolving the compact registry."""
