"""Rules on the obligations that go into the registry."""
