"""What the rules of the core grammars build. Each action is named after its rule or alias."""
