"""The back end that writes a program as C, and compiles it."""
