"""Plots and self-contained pages, drawn from plain data. Only the modules that draw import Matplotlib."""
