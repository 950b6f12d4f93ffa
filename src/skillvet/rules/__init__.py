"""The rules: pure functions of the model, one to a file. rules-docs/ has a page for each."""
