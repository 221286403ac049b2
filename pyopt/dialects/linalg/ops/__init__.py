"""The ops of the linalg dialect. Most named ops have a row in `table`, and no class here."""
