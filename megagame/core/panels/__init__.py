"""The panels that every rule system has."""
