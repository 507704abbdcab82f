"""Formulae as programs for vector lanes. csrc/lanes/programs.h says what a program does."""
